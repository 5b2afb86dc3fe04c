"""`wordpath query`: the service's queries, as a table or as the same JSON.

Most take one line. The others read or write a file, or answer for one word and for several.
"""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from wordpath import ArgumentError, Graph, Quote, load
from wordpath.internal.arrays import PartOfSpeech
from wordpath.internal.formats import numbered_lines
from wordpath.internal.queries import (
    Text,
    Unknown,
    UnknownInText,
    cited,
    distance_table,
    many_neighbors,
    neighbors,
    one_line,
    paths,
    rank_texts,
    similarities,
    similarity,
    synonyms,
    warn_of_changes,
)
from wordpath.internal.reasons import Relation
from wordpath_cli._shared.declaring import CountOption, GraphOption, QueryCommands
from wordpath_cli._shared.options import Json, UnknownWords, check_not_an_input
from wordpath_cli._shared.printing import print_table
from wordpath_cli._shared.results import cell, print_result

Distinct = Annotated[
    bool, Option(help="No form or negation of a given word, and one form of each other word.")
]
Pos = Annotated[PartOfSpeech | None, Option(help="Only words that are mostly this part of speech.")]
MinSimilarity = Annotated[float | None, Option(help="Only words that are at least this similar.")]
Positive = Annotated[list[str] | None, Argument(help="Words to be near.")]
Pole = Annotated[list[str], Option(help="A word of this pole. May be repeated.")]
OtherSet = Annotated[list[str], Option("--to", help="A word of the other set. May be repeated.")]


def _ten_words_a_sense(reply: dict[str, Any]) -> None:
    found = reply["senses"]
    shown = ["share", *(n for n in ("definition", "evidence") if any(each[n] for each in found))]
    reply["senses"] = [
        {"sense": at, **{name: each[name] for name in shown}, "words": each["words"][:10]}
        for at, each in enumerate(found)
    ]


def _only_figures(reply: dict[str, Any]) -> None:
    shown = "similarity", "distance", "path", "steps", "percentile", "no_closer_than_chance"
    reply["paths"] = [{name: path[name] for name in shown} for path in reply["paths"]]


def _quote_on_one_line(reply: dict[str, Any]) -> None:
    del reply["marks"]
    reply["quote"] = reply["quote"] and one_line(cited(Quote(**reply["quote"])))


def _only_matches(reply: dict[str, Any]) -> None:
    del reply["first"], reply["second"]


def _a_row_for_each_neighbor(reply: dict[str, Any]) -> None:
    found = filter(None, reply["words"])
    reply["words"] = [{"of": row["word"], **each} for row in found for each in row["neighbors"]]


app = QueryCommands(no_args_is_help=True, help="Ask a graph about words.")

app.query(similarity)
app.query(Graph.explain)
app.query(paths, shorten=_only_figures)
app.query(Graph.connect)
app.query(Graph.evidence, shorten=_quote_on_one_line)
app.query(Graph.senses, shorten=_ten_words_a_sense)
app.query(Graph.analogy, types={"method": Literal["quick", "distance"]})
app.query(Graph.most_similar, types={"word": None, "positive": Positive})
app.query(Graph.most_similar_to_given)
app.query(Graph.doesnt_match)
app.query(Graph.rank)
app.query(Graph.n_similarity, types={"second": OtherSet})
app.query(Graph.axis, types={"positive": Pole, "negative": Pole})
app.query(Graph.text_similarity)
app.query(Graph.align, shorten=_only_matches)
app.query(Graph.wmdistance, types={"first": Text, "second": Text})


@app.command("neighbors")
def neighbors_of_words(
    words: list[str],
    k: CountOption = 10,
    graph: GraphOption = "english",
    as_json: Json = False,
    unknown: Annotated[
        Unknown | None,
        Option(
            help="Refuse an unknown word, leave it out, or guess it from its spelling.",
            show_default="error for one word, skip for several",
        ),
    ] = None,
    relation: Annotated[
        Relation | None, Option(help="Only words that an edge of this kind leads to.")
    ] = None,
    sense: Annotated[
        int | None, Option(help="Leave one word only by this of its senses, from 0.")
    ] = None,
    distinct: Distinct = False,
    pos: Pos = None,
    min_similarity: MinSimilarity = None,
) -> None:
    """Each word's nearest words, with the path to each."""
    options: dict[str, Any] = {"distinct": distinct, "pos": pos, "min_similarity": min_similarity}
    options |= {"relation": relation} | ({"unknown": unknown} if unknown else {})
    if len(words) == 1:
        print_result(neighbors(load(graph), words[0], k, sense=sense, **options), as_json)
    elif sense is not None:
        raise ArgumentError("--sense is for one word.")
    else:
        found = many_neighbors(load(graph), words, k, **options)
        print_result(found, as_json, _a_row_for_each_neighbor)


@app.command()
def pairs(
    file: Annotated[Path, Argument(help="Two words a row, under the header word1, word2 or none.")],
    graph: GraphOption = "english",
    as_json: Json = False,
    unknown: UnknownWords = "skip",
) -> None:
    """The similarity of each pair in a file."""
    from wordpath.internal.formats import read_word_pairs

    given = read_word_pairs(file)
    print_result(similarities(load(graph), given, unknown=unknown), as_json)


@app.command()
def distances(
    words: list[str],
    to: Annotated[list[str] | None, Option(help="A word. May be repeated.")] = None,
    graph: GraphOption = "english",
    as_json: Json = False,
    unknown: UnknownWords = "skip",
) -> None:
    """The distance of each word to each other, or to each --to."""

    def print_matrix(reply: dict[str, Any]) -> None:
        rows = zip(words, reply.pop("distances"), strict=True)
        print_table(["", *(to or words)], [[word, *map(cell, row)] for word, row in rows])

    print_result(
        distance_table(load(graph), words, to or (), unknown=unknown), as_json, print_matrix
    )


@app.command("synonyms")
def synonyms_of_list(
    file: Annotated[Path, Argument(help="A word or phrase on each line, or a table of them.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="The CSV file to write.", show_default="print it"),
    ] = None,
    k: CountOption = 10,
    graph: GraphOption = "english",
    unknown: UnknownWords = "skip",
    nearest: Annotated[
        bool, Option("--nearest", help="List the nearest words, opposites too, and not synonyms.")
    ] = False,
    distinct: Distinct = True,
    pos: Pos = None,
    min_similarity: MinSimilarity = None,
) -> None:
    """The synonyms of each word in a file, as CSV."""
    from wordpath.internal.formats import read_terms

    if output:
        check_not_an_input(output, file, Path(graph))
    words, loaded = read_terms(file), load(graph)
    options: dict[str, Any] = {"distinct": distinct, "pos": pos, "min_similarity": min_similarity}
    found = synonyms(loaded, words, k, nearest=nearest, unknown=unknown, **options)
    warn_of_changes(loaded, found)
    if output:
        found.write(output)
    else:
        print(found.csv, end="")


@app.command("rank-texts")
def rank_given_texts(
    query: Annotated[str, Argument(help="The text to compare the others with.")],
    texts: Annotated[list[str] | None, Argument(help="The texts to rank.")] = None,
    file: Annotated[Path | None, Option(help="A file with one text on each line.")] = None,
    k: CountOption = 10,
    graph: GraphOption = "english",
    as_json: Json = False,
    unknown: Annotated[
        UnknownInText,
        Option(help="Compare an unknown word by its spelling, guess it, skip it, or refuse it."),
    ] = "keep",
) -> None:
    """The texts that are most like QUERY, each with its position from 0."""
    if bool(texts) == bool(file):
        raise ArgumentError("Give the texts to rank, or --file, but not both.")
    given = [text for _, text in numbered_lines(file, ArgumentError)] if file else texts
    print_result(rank_texts(load(graph), query, given or (), k, unknown=unknown), as_json)
