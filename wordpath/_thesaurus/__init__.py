"""From a graph to a reviewed thesaurus: its terms, proposals for them, verdicts and files."""
