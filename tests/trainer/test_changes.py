"""Comparing two corpora, on texts whose changes are planted."""

import json

import numpy as np
import pytest

import wordpath
from helpers import TOPICS, assert_one_error, run_wordpath
from wordpath import ArgumentError, CorpusError

ANIMALS, MUSIC, FRUIT, WATER = TOPICS
MOVED = [ANIMALS[1:], [*MUSIC, "cat"], FRUIT, WATER]


def sentences(topics, seed, count=1500):
    random = np.random.default_rng(seed)
    chosen = (topics[at] for at in random.integers(len(topics), size=count))
    return [f"The {' '.join(random.choice(topic, 6))}." for topic in chosen]


def test_a_planted_change_comes_first_with_its_counts_and_quotes():
    texts = sentences(TOPICS, 1), sentences(MOVED, 2)
    found = wordpath.changes(*texts)
    first, *rest = found.changed
    assert (first.word, found.compared_words) == ("cat", 49)
    assert all(each.change < first.change / 10 for each in rest)
    for use, text, topic in zip((first.before, first.after), texts, TOPICS, strict=False):
        assert use.count == " ".join(text).count("cat")
        assert len(use.contexts) == 5 and {*use.contexts} <= {*topic}
        assert "cat" in use.quote.text and use.quote.text in text


def test_a_new_use_beside_the_old_one_is_the_one_that_is_quoted():
    after = sentences([ANIMALS, *MOVED[1:]], 2)
    first = wordpath.changes(sentences(TOPICS, 1), after).changed[0]
    assert first.word == "cat" and {*first.after.quote.text[4:-1].split()} <= {*MUSIC, "cat"}


def test_a_footer_and_a_number_are_no_change():
    def text(seed, topic):
        return [*sentences(TOPICS, seed), *sentences([[*topic, "42"]], seed, 100)]

    after = [line for each in text(2, MUSIC) for line in (each, "piano cat violin")]
    assert not {"cat", "42"} & {
        each.word for each in wordpath.changes(text(1, FRUIT), after).changed
    }


def test_two_halves_of_one_text_report_next_to_nothing():
    texts = (sentences(TOPICS, seed, 3000) for seed in range(3))
    assert sum(len(wordpath.changes(text[::2], text[1::2]).changed) for text in texts) <= 1


def test_one_odd_document_is_no_change():
    odd = ["The cat piano violin cat guitar drum."] * 20
    found = wordpath.changes(sentences(TOPICS, 1), odd + sentences(TOPICS, 2))
    assert "cat" not in [each.word for each in found.changed]


def test_what_cannot_be_compared_is_named():
    text = sentences(TOPICS, 1, 100)
    for texts in ((text, ["Der Hund und die Katze."] * 99), (["a cat", "a dog"], ["a cat"])):
        with pytest.raises(CorpusError, match="nothing to compare"):
            wordpath.changes(*texts)
    with pytest.raises(ArgumentError, match="in terms"):
        wordpath.changes(text, text, phrases=True)


@pytest.mark.slow
def test_the_command_prints_the_words_first(tmp_path):
    files = tmp_path / "old.txt", tmp_path / "new.txt"
    for file, topics, seed in zip(files, (TOPICS, MOVED), (1, 2), strict=True):
        file.write_text("\n".join(sentences(topics, seed)))
    printed = run_wordpath("changes", *files).stdout
    assert printed.startswith("cat (") and "old.txt, line" in printed and "of 49 words" in printed
    found = json.loads(run_wordpath("changes", *files, "--top=1", "--json").stdout)
    [change] = found["changed"]
    assert change["after"]["quote"]["text"] in printed
    assert_one_error(run_wordpath("changes", files[0], tmp_path / "none.txt"), "none.txt")
