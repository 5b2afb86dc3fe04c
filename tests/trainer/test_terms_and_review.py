"""What training does for a thesaurus."""

import pytest

import wordpath
from helpers import TOPICS, topic_text
from wordpath_trainer._quotes.abbreviations import spelt_out


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("It has Transport Layer Security (TLS).", [("TLS", "Transport Layer Security")]),
        ("See the WAL (write-ahead log) first.", [("WAL", "write-ahead log")]),
        ("Set the type of service (TOS) field.", [("TOS", "type of service")]),
        ("All process identifiers (PIDs) differ.", [("PID", "process identifier")]),
        ("It sends a signal (SIGHUP) to them.", []),
        ("The table is very large (TL).", []),
    ],
)
def test_abbreviations_are_read_in_both_orders(sentence, found):
    assert [*spelt_out(sentence)] == found


def test_training_keeps_abbreviations_follows_a_review_and_finds_no_grammar(tmp_path):
    lines = topic_text(TOPICS).splitlines()
    said = "It uses Transport Layer Security (TLS) as a rule."
    more = [f"{line.split()[0]} can be {line.split()[-1]}" for line in lines[:40]]
    (text := tmp_path / "text.txt").write_text("\n\n".join([*lines, *more, said]))
    options = {"phrases": True, "steps": 0, "cache": tmp_path / "cache"}
    first = wordpath.train(text, quotes=True, **options)
    assert "transport layer security" not in first and "can be" not in first
    assert first.contents.info["abbreviations"][0][:4] == [
        "tls",
        "transport layer security",
        1,
        said,
    ]

    word = first.words[10]
    near, far = first.most_similar(word)[0][0], first.most_similar(word, topn=len(first))[-1][0]
    (review := tmp_path / "review.csv").write_text(
        f"word,other,relation,verdict\n{word},{near},,reject\n{word},{far},part_of,accept\n"
    )
    again = wordpath.train(text, review=review, seed=5, **options)
    assert again.contents.info["abbreviations"] == [["tls", "transport layer security", 1, "", ""]]
    for graph in (again, wordpath.train(text, base=again)):
        assert len(graph.path(word, near)) > 2
        assert graph.most_similar(word, relation="part_of")[0][0] == far
