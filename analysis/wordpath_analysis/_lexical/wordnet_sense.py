"""What an annotated graph holds of one noun's place in WordNet."""

from dataclasses import dataclass

from wordpath import Graph
from wordpath._annotations import DOWNLOAD_COMMAND
from wordpath._contents import TREE_INFO
from wordpath_analysis._lexical.labels import DEPTH_ARRAY, HYPERNYM_ARRAY, SENSES_ARRAY

_ANNOTATE = f"Run `{DOWNLOAD_COMMAND}` and `wordpath annotate GRAPH.wpg`"


@dataclass(frozen=True)
class WordNetSense:
    """The sense of a noun that best fits its neighbours in the graph. `level` is that sense's
    depth, and `other_senses` is how many more noun senses WordNet has for the word. `synset` and
    `gloss`, its name and its definition, are None if the graph holds no definitions."""

    synset: str | None
    gloss: str | None
    level: int
    other_senses: int


def wordnet_chain(graph: Graph, position: int) -> list[str] | None:
    """From WordNet's root to the word. None if the graph holds only depths."""
    tree, arrays = graph.contents.info.get(TREE_INFO), graph.contents.word_arrays
    if tree is None or HYPERNYM_ARRAY not in arrays or lacks_noun_sense(graph, position):
        return None
    upwards, synset = [graph.contents.words[position]], arrays[HYPERNYM_ARRAY][position]
    # The bound ends the walk in a damaged tree too.
    while synset >= 0 and len(upwards) <= len(tree["names"]):
        upwards.append(tree["names"][synset])
        synset = tree["parents"][synset]
    return upwards[::-1]


def lacks_noun_sense(graph: Graph, position: int) -> bool:
    """True also of "or" and "was", which WordNet knows as nouns only by an accident of spelling."""
    arrays = graph.contents.word_arrays
    if SENSES_ARRAY in arrays:
        return not arrays[SENSES_ARRAY][position]
    return bool(arrays[DEPTH_ARRAY][position] < 0)


def wordnet_sense(graph: Graph, position: int) -> WordNetSense | None:
    counts, chain = graph.contents.word_arrays.get(SENSES_ARRAY), wordnet_chain(graph, position)
    if counts is None or chain is None:
        return None
    synset, gloss = (graph.glosses and graph.glosses.of_word(position)) or (None, None)
    return WordNetSense(synset, gloss, len(chain) - 1, int(counts[position]) - 1)


def sense_notes(sense: WordNetSense | None) -> list[str]:
    if sense is None:
        return [
            "This graph's annotations do not say which sense fits a word, so WordNet's chain is "
            f"that of the shallowest. {_ANNOTATE} to annotate it again."
        ]
    notes = []
    if sense.other_senses:
        others = "sense" if sense.other_senses == 1 else "senses"
        notes.append(
            f"WordNet has {sense.other_senses} other noun {others} of this word. "
            "This one fits its neighbours best."
        )
    if sense.gloss is None:
        notes.append(
            "This graph holds no definitions, as happens when an older graph is copied without its "
            f".glosses file. {_ANNOTATE} to add them."
        )
    return notes
