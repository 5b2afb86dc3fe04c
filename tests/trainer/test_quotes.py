"""Finding sentences, choosing quotes, and the relations that a text states."""

import io
import json
import lzma
import sys

import numpy as np
import pyarrow.parquet
import pytest
from test_documents import pdf_of, word_of

from english_sources import with_articles
from wordpath import Graph
from wordpath._progress import NullProgress
from wordpath.internal.reasons import RELATIONS, Labels, Quote, labels_part, quotes_part
from wordpath.tokens import TokenRule
from wordpath_trainer._dictionary.sense_table import SenseTable
from wordpath_trainer._quotes.choosing import choose_quotes, support
from wordpath_trainer._quotes.definitions import mentions
from wordpath_trainer._quotes.relations import stated_relations
from wordpath_trainer._quotes.sentences import NO_WORD, Sentences, read_sentences
from wordpath_trainer._quotes.splitting import fit_sentences
from wordpath_trainer._stages import open_stages
from wordpath_trainer._text import shares
from wordpath_trainer._text.places import Place
from wordpath_trainer.settings import Settings

CAT, DOG = "A cat is fond of warm milk.", "A dog is kept on a leash."


def split(text, kind="lines"):
    return [(text, line) for text, _, line in fit_sentences([(Place("a", kind), text + "\n")])]


def sentences_of(source, with_text=True, **settings):
    with open_stages(source, Settings(**settings), NullProgress(), twice=True) as stages:
        return read_sentences(stages, with_text)


def listed(sentences):
    return [(quote.text, quote.source) for quote in sentences.quotes(np.arange(len(sentences)))]


class Text:
    """Its plurals end in s, and all its words are alike."""

    def __init__(self, *texts, more="", language=None):
        rule = TokenRule(language=language)
        self.words = list(dict.fromkeys(["the", *rule.split(" ".join(texts)), *more.split("|")]))
        found = fit_sentences([(Place("a", "lines"), "\n\n".join(texts) + "\n")])
        self.sentences = Sentences.of(found, self.words, rule)
        singulars = [w[:-1] if w[-1:] == "s" and w[:-1] in self.words else w for w in self.words]
        self.bases = self.at(*singulars)
        self.vectors = np.tile(np.float32([1, 0]), (len(self.words), 1))

    def at(self, *words):
        return np.array([*map(self.words.index, words)])

    def quotes(self, *pairs, senses=None, most_bytes=None, **labelled):
        ends = [self.at(*side) for side in zip(*map(str.split, pairs), strict=True)]
        labels = Labels.blank(len(pairs))._replace(**{k: np.array(v) for k, v in labelled.items()})
        defined = senses and mentions(senses, self.sentences, self.bases)
        edges = self.sentences, self.bases, *ends, labels, self.vectors, defined
        numbers, quotes = choose_quotes(*edges, -np.arange(len(pairs)), most_bytes)
        assert {*numbers.tolist()} - {0} == {*range(1, len(quotes) + 1)}
        return [quotes[number - 1].text if number else None for number in numbers]

    def relations(self):
        found = zip(*stated_relations(self.sentences, self.bases, self.vectors), strict=True)
        return {f"{self.words[a]} {RELATIONS[code]} {self.words[b]}" for a, b, code in found}


def test_wrapped_text_gives_whole_sentences_with_their_lines():
    page = """DESCRIPTION
       The  open()  system  call opens the file that is named by
       pathname.  Dr. J. Smith says that it  returns  the  lowest-
       numbered descriptor, e.g. 3, and it is avail\u2010
       able everywhere.  close() frees it.

# A heading that is as long as a line of the text below it
- The **first** item of a list is [linked](to.md) and it runs
  over two lines.
```
This is code, and it is not prose.
```"""
    assert split(page) == [
        ("The open() system call opens the file that is named by pathname.", 2),
        (
            "Dr. J. Smith says that it returns the lowest-numbered descriptor, e.g. 3, and it is "
            "available everywhere.",
            3,
        ),
        ("close() frees it.", 5),
        ("The first item of a list is linked and it runs over two lines.", 8),
    ]


@pytest.mark.parametrize(
    "flawed",
    [
        "The river is , and flows north.",
        "Paris () is a city.",
        'He said, "It rains.',
        "| Cats | They purr. |",
        "and so the sum is zero.",
        "It is at https://example.org today.",
        "Long" + " and long" * 30 + ".",
        "No full stop ends this heading",
    ],
)
def test_what_is_no_whole_sentence_is_left_out(flawed):
    assert split(f"{CAT}\n\n{flawed}") == [(CAT, 1)]


@pytest.mark.parametrize(
    "pair",
    [
        ("cats purr , and sleep .", " dogs bark at night ."),
        ("the cat is on the mat and it is fast asleep there", "\nthe dog is in the yard"),
        ("Sie kam am 3. Mai nach Bremen.", " Er blieb dort."),
        ("猫喜欢喝温暖的牛奶。", "狗在院子里大声地叫。"),
    ],
)
def test_other_languages_and_corpora_without_capitals_or_stops_are_split(pair):
    assert [text for text, _ in split("".join(pair))] == [*map(str.strip, pair)]


def test_a_line_longer_than_a_block_loses_no_sentence(tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{CAT} " * 8000 + f"\n{DOG}")
    assert listed(sentences_of(path)) == [(CAT, "a.txt, line 1")] * 8000 + [(DOG, "a.txt, line 2")]


def test_two_files_of_one_name_each_count_their_own_lines(tmp_path):
    paths = [tmp_path / folder / "a.txt" for folder in ("cats", "dogs")]
    for path, said in zip(paths, (CAT, DOG), strict=True):
        path.parent.mkdir()
        path.write_text(said)
    assert listed(sentences_of(paths)) == [(CAT, "a.txt, line 1"), (DOG, "a.txt, line 1")]


def parquet_of(*texts):
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.filterwarnings("ignore:Records of")
@pytest.mark.parametrize(
    ("name", "content", "source"),
    [
        ("a.txt", f"{CAT}\r\n\r\n{DOG}", "a.txt, line 3"),
        ("a.csv", f'id,text\n1,"{CAT}\n"\n2,{DOG}', "a.csv, line 4"),
        ("a.jsonl", f'{{"text": "{CAT}"}}\n{{}}\n{{"text": "{DOG}"}}', "a.jsonl, record 3"),
        ("a.json", json.dumps([{"text": CAT}, {"text": DOG}]), "a.json, text 2"),
        ("a.parquet", parquet_of(CAT, None, DOG), "a.parquet, row 3"),
        ("a.html", f"<p>{CAT}<p>{DOG}", "a.html, paragraph 2"),
        ("a.docx", word_of(CAT, DOG), "a.docx, paragraph 2"),
        ("a.pdf", pdf_of(CAT, "", DOG), "a.pdf, page 3"),
        (
            "a.xml",
            f"<mediawiki><page><title>Dog</title><revision><text>{DOG}</text></revision></page>"
            "</mediawiki>",
            "Dog",
        ),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_a_source_says_where_in_the_file_and_not_where_the_file_is(tmp_path, name, content, source):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert listed(sentences_of(tmp_path / name))[-1] == (DOG, source)


def test_what_can_be_read_only_once_has_sentences(monkeypatch):
    once = iter([np.str_(CAT), np.array(DOG[:-1].split())])
    assert listed(sentences_of(once)) == [(CAT, "text 1"), (DOG[:-1], "text 2")]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(DOG.encode()))))
    assert listed(sentences_of("-")) == [(DOG, "standard input, line 1")]


def test_threads_and_the_cache_give_the_same_sentences_and_the_cache_no_text(tmp_path, monkeypatch):
    (folder := tmp_path / "pets").mkdir()
    (folder / "a.txt").write_text(CAT)
    (folder / "b.txt").write_text(DOG)
    monkeypatch.setattr(shares, "_LEAST_SHARE", 1)
    how = {"cache": tmp_path / "cache", "threads": 2}
    for _ in range(2):
        first = sentences_of(folder, **how)
        assert listed(first) == [(CAT, "a.txt, line 1"), (DOG, "b.txt, line 1")]
    again = sentences_of(folder, with_text=False, **how)
    assert (again.ids.tolist(), len(again), len(again.text)) == (first.ids.tolist(), 2, 0)
    assert not any(b"on a leash" in path.read_bytes() for path in how["cache"].iterdir())


def test_phrases_are_joined_but_not_across_a_comma():
    texts = ["Node.js is in New York.", "It is new, York is old."]
    found = sentences_of(texts, terms=["new york", "node.js"], exclude=["in"])
    spelt = " ".join("_" if at == NO_WORD else f"<{found.words[at]}>" for at in found.ids)
    assert spelt == "<node.js> <is> _ <new york> _ <it> <is> _ _ _ <is> <old> _"


def test_the_quote_is_the_sentence_that_joins_the_words():
    best = "Dogs are kept on a leash."
    chance = "In 1990, Smith sold his dog; the leash was lost."
    text = Text(chance, best, "A leash, a bowl and a dog were shown there.", CAT)
    assert text.quotes("dog leash", "dog milk", "dog dogs") == [best, None, None]
    ends = text.at("leash", "dog"), text.at("dogs", "milk")
    assert support(text.sentences, text.bases, *ends).tolist() == [True, False]


@pytest.mark.parametrize(
    "unfit",
    [
        "The song is called Hammer A Nail on the album.",
        "The hammer and nail.",
        "We need a saw, hammer, nail, glue, tape, file, awl, pin.",
        "A hammer is for a fucking nail.",
    ],
)
def test_a_name_a_heading_a_list_or_an_obscenity_is_no_quote(unfit):
    assert Text(unfit, "A hammer is heavy.", "A nail is thin.").quotes("hammer nail") == [None]


def test_a_plural_stands_for_a_noun_better_than_a_past_tense_does():
    text = Text(
        "Horses are trained with care.",
        plural := "Horses are slower than trains.",
        more="train|horse",
    )
    text.bases[text.at("trained")] = text.at("train")
    assert text.quotes("horse train") == [plural]


def test_an_edge_about_sex_may_say_so():
    text = Text(said := "A condom is made of thin latex.")
    assert text.quotes("condom latex", "thin latex") == [said, None]


def bank_senses(text):
    """Money is the first axis, and rivers are the second."""
    starts = 2 * (np.arange(len(text.words) + 1) > text.at("bank")[0])
    definitions = [[("bank", "a firm that keeps money")], [("bank", "the land beside a river")]]
    return SenseTable(starts, np.eye(2, dtype="f4"), np.ones(2) / 2, definitions, "A dictionary")


def test_a_quote_has_the_sense_of_its_edge():
    firm, land = "The bank is near the cash and loans.", "The bank is near the mud and reeds."
    text = Text(firm, land)
    text.vectors[text.at("mud", "reeds")] = 0, 3
    found = text.quotes("bank near", "bank near", senses=bank_senses(text), tail_senses=[0, 1])
    assert found == [firm, land]


def test_a_sentence_that_shows_no_sense_is_taken_for_the_common_one():
    text = Text(
        said := "In 1990, the bank was near the town of Smith, where he had 2 of his 3 homes."
    )
    text.vectors[:] = 0.7
    senses = bank_senses(text)._replace(shares=np.array([0.99, 0.01]))
    assert text.quotes("bank near", "bank near", senses=senses, tail_senses=[0, 1]) == [said, None]


def test_a_definition_of_the_right_sense_will_do_without_any_text():
    text = Text(more="bank|river|rivers|money|a")
    pairs, senses = ("bank rivers", "bank money", "bank a"), bank_senses(text)
    found = text.quotes(*pairs, senses=senses, tail_senses=[1, 1, 1])
    assert found == ["bank: the land beside a river", None, None]
    ends = text.at("money", "money"), text.at("bank", "river")
    defined = mentions(senses, text.sentences, text.bases)
    assert support(text.sentences, text.bases, *ends, defined).tolist() == [True, False]


def test_without_room_the_first_edges_keep_their_quotes_and_others_share_them():
    shared = "A cat is fond of milk and of fish."
    text = Text(shared, DOG, own := "A cat is a fish eater.")
    pairs = "cat milk", "dog leash", "cat fish"
    assert text.quotes(*pairs) == [shared, DOG, own]
    room = len(quotes_part([Quote(shared, "a, line 1")])["quotes"].data) + 5
    assert text.quotes(*pairs, most_bytes=room) == [shared, None, shared]
    assert text.quotes(*pairs, most_bytes=1) == [None] * 3


@pytest.mark.parametrize(
    ("said", "relations"),
    [
        ("We mine metals such as tin and zinc.", {"tin kind_of metal", "zinc kind_of metal"}),
        ("We use metals such as tin foil.", set()),
        ("We test properties of metals such as hardness.", set()),
        ("A cruiser is a kind of warship.", {"cruiser kind_of warship"}),
        ("A cruiser is not a warship.", set()),
        ("We trade in tin and other metals.", set()),
        ("We trade in tin and other metals. " * 2, {"tin kind_of metal"}),
        ("Epinephrine, also known as adrenaline, is made.", {"epinephrine synonym adrenaline"}),
        ("He died of tuberculosis (TB) in Rome (Italy).", {"tuberculosis synonym tb"}),
        ("It is made of tin, zinc and lead.", {"tin sibling zinc", "zinc sibling lead"}),
        ("It is unsafe, not safe, to uncover a cover.", {"unsafe opposite safe"}),
        ("The valuable gem is invaluable.", set()),
    ],
)
def test_only_what_the_text_plainly_says_is_named(said, relations):
    assert Text(said, more="metal").relations() == relations


def test_the_vectors_must_agree_and_the_text_be_english():
    said = "We mine metals such as tin."
    assert not Text(said, more="metal", language="de").relations()
    text = Text(said, more="metal")
    assert text.relations()
    text.vectors[text.at("tin")] = 0, 1
    assert not text.relations()


def test_the_quotes_of_english_name_their_articles(tmp_path):
    text = "In zoology, a cat (Felis) is a pet.\nIt purrs.\n\nMalta is dry.\n\nMalta is rich.\n"
    (path := tmp_path / "wiki.txt.xz").write_bytes(lzma.compress(text.encode()))
    plain = Graph.from_edges(list("abcd"), [0, 1, 2], [1, 2, 3], [1, 1, 1])
    sources = "wiki.txt.xz, line 2", "wiki.txt.xz, line 6", "A dictionary"
    parts = labels_part(Labels.blank(3)._replace(quotes=np.arange(1, 4)), np.arange(4))
    parts |= quotes_part([Quote("Said.", source) for source in sources])
    reasons = with_articles(Graph(plain.contents, more_parts=parts), [path]).reasons
    assert [reasons.quote(edge).source for edge in range(3)] == [
        "Wikipedia: Cat",
        "Wikipedia, the article that begins “Malta is rich. …”",
        "A dictionary",
    ]
