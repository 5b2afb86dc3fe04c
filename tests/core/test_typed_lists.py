"""Lists of words as people type and paste them."""

import random

import pytest

from helpers import graph_of
from wordpath._lookup.lists import listed_words

KNOWN = "wine|new|york|new york|new york city|cat|food|cat food|1|2|1,000|a, b|e. coli|,|1984"
GRAPH = graph_of([], KNOWN.split("|"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("wine New York  cat", ["wine", "New York", "cat"]),
        ("new york city cat food", ["new york city", "cat food"]),
        ("cat, food;new\nyork", ["cat", "food", "new", "york"]),
        ("1.wine 2) xqzvk (3) new york", ["wine", "xqzvk", "new york"]),
        ("1 wine\n2\t1984", ["wine", "1984"]),
        ("a. wine\nb. cat", ["wine", "cat"]),
        ("e. coli\nwine", ["e. coli", "wine"]),
        ("1, 2, 1,000, 3.5, 10:30 and 11.", ["1", "2", "1,000", "3.5", "10:30", "and", "11."]),
        ('"wine" / "cat" | wine', ["wine", "cat"]),
        ("a, b", ["a, b"]),
        (",", [","]),
        (";", [";"]),
    ],
)
def test_a_list_gives_its_words_and_known_phrases(typed, words):
    assert listed_words(GRAPH, [typed]) == words


def test_bullets_numbers_and_separators_change_nothing():
    chance = random.Random(0)
    for _ in range(300):
        words = chance.sample(["wine", "new york", "cat food", "1984", "1,000", "xqzvk"], 4)
        marker = chance.choice(["", "- ", "* ", "•", "• ", "{}. ", "{})\t", "({}) ", "- [x] "])
        between = chance.choice([" ", ", ", "; ", "\n", "\r\n", "\n\n  ", "\t"])
        typed = between.join(marker.format(at) + word for at, word in enumerate(words, 1))
        assert listed_words(GRAPH, [typed]) == words, typed
