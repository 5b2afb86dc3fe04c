"""A dictionary as a teacher: reading one, and what it teaches a small graph."""

import lzma

import numpy as np
import pytest

import wordpath
from helpers import GENSIM_DATA, TOPICS, topic_text
from wordpath import ArgumentError, CorpusError
from wordpath_trainer._dictionary.entries import Link
from wordpath_trainer._dictionary.reading import read_dictionary
from wordpath_trainer._embed.inflections import Inflection, find_inflections
from wordpath_trainer._embed.spelling import blend_by_spelling
from wordpath_trainer._reasons.padding import without_padding

# Each synset's headwords, definition and links. The text uses "bass" only for music.
SYNSETS = {
    "animal": ("animal", "a cat, dog, horse or cow", {}),
    "dog": ("dog hound", "an animal like a wolf or fox", {"hypernym": "animal"}),
    "cat": ("cat", "an animal that hunts a mouse", {"hypernym": "animal"}),
    "fish": ("bass", "a fish of a river, lake, pond or sea", {}),
    "low": ("bass", "a low guitar, cello or tuba", {}),
    "string": ("string", "what sounds on a violin or harp", {"holo_part": "violin"}),
    "violin": ("violin fiddle", "a small cello", {}),
    "lime": ("lime", "a sour lemon", {}),
    "fig": ("fig", "a sweet plum", {}),
}
ANTONYMS = {"lime": "fig", "fig": "lime"}
MORE = [["animal", "hound", "dogs"], ["bass", "string", "fiddle"], [], []]
TEXT = topic_text([topic + more for topic, more in zip(TOPICS, MORE, strict=True)])
GLOSSARY = "term,definition\nZorb,a small dog or fox\nblue harp,a kind of flute or oboe\n"


def lmf():
    entries = {}
    for name, (words, _, _) in SYNSETS.items():
        for word in words.split():
            other = ANTONYMS.get(word)
            link = f'<SenseRelation relType="antonym" target="{other}-{other}"/>' if other else ""
            sense = f'<Sense id="{word}-{name}" synset="s-{name}">{link}</Sense>'
            entries[word] = entries.get(word, "") + sense
    body = [
        f'<LexicalEntry id="{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>{senses}'
        "</LexicalEntry>"
        for word, senses in entries.items()
    ]
    for name, (_, definition, links) in SYNSETS.items():
        linked = "".join(
            f'<SynsetRelation relType="{k}" target="s-{v}"/>' for k, v in links.items()
        )
        body.append(
            f'<Synset id="s-{name}" ili="" partOfSpeech="n"><Definition>{definition}</Definition>'
            f"{linked}</Synset>"
        )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource><Lexicon id="t" label="Tiny" language="en" email="" license="" '
        'version="1">'
        f"{''.join(body)}</Lexicon></LexicalResource>"
    )


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    path = tmp_path_factory.mktemp("dictionary") / "tiny.xml.xz"
    path.write_bytes(lzma.compress(lmf().encode()))
    return path


@pytest.fixture(scope="module")
def taught(wordnet):
    return wordpath.train([TEXT], dictionary=wordnet, params=12, exclude=["the", "and", "of"])


@pytest.fixture
def glossary(tmp_path):
    (path := tmp_path / "terms.csv").write_text(GLOSSARY, encoding="utf-8")
    return path


def nearest(graph, word, count=4, **options):
    return {near for near, _ in graph.most_similar(word, count, **options)}


def test_a_wordnet_is_read_with_its_senses_in_order(wordnet):
    found, number = read_dictionary(wordnet), list(SYNSETS).index
    assert found.name == "Tiny" and found.synsets[number("dog")].headwords == ["dog", "hound"]
    [bass] = [entry for entry in found.entries if entry.headword == "bass"]
    assert bass.synsets == [number("fish"), number("low")]
    assert Link("kind_of", number("cat"), number("animal")) in found.links
    assert Link("opposite", number("lime"), number("fig"), ("lime", "fig")) in found.links


@pytest.mark.slow
def test_nltks_wordnet_is_read_as_nltk_reads_it(wordnet_installed):
    from nltk.corpus import wordnet

    found = read_dictionary("wordnet")
    own = [entry.synsets for entry in found.entries if entry.headword == "bank"]
    definitions = [found.synsets[at].definition for synsets in own for at in synsets]
    assert sorted(definitions) == sorted(each.definition() for each in wordnet.synsets("bank"))
    [noun] = [synsets for synsets in own if found.synsets[synsets[0]].part == "n"]
    assert found.synsets[noun[0]].definition == wordnet.synset("bank.n.01").definition()
    assert any(link.words == ("hot", "cold") and link.kind == "opposite" for link in found.links)


@pytest.mark.parametrize(
    "text",
    [
        GLOSSARY.replace(",", ";").replace("term;definition", "Term;DEFINITION"),
        "Our terms\n\n" + GLOSSARY.replace("\n", "\r\n\r\n"),
        "\ufeff" + GLOSSARY + "Zorb,a small dog or fox\n",
        "Meaning\tid\tWord\na small dog or fox\t1\tZorb\na kind of flute or oboe\t2\tblue harp\n",
        GLOSSARY.partition("\n")[2].replace(",", "\t"),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(glossary, text):
    clean = read_dictionary(glossary)
    glossary.write_bytes(text.encode())
    assert read_dictionary(glossary) == clean and clean.headwords() == ["Zorb", "blue harp"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "defines no word"),
        ("term,definition\nzorb,\n", "line 2.*definition is missing"),
        ("term,definition\nzorb,a dog, or a fox\n", "line 2.*more cells"),
        ("<html></html>", "not a wordnet in WN-LMF"),
        (lmf()[:600], "not a wordnet in WN-LMF"),
    ],
)
def test_a_bad_dictionary_is_refused_with_the_cause(glossary, text, message):
    glossary.write_text(text, encoding="utf-8")
    with pytest.raises(CorpusError, match=message):
        read_dictionary(glossary)


def test_a_dictionary_is_refused_where_it_could_teach_nothing(wordnet, tmp_path):
    with pytest.raises(CorpusError, match="Cannot read the dictionary"):
        wordpath.train([TEXT], dictionary=tmp_path / "none.xml")
    with pytest.raises(CorpusError, match="none of the graph's words"):
        wordpath.train(["ein hund und eine katze"], dictionary=wordnet)
    for options in ({"objective": "dot"}, {"pruning": "usage"}, {"lr": 0.1}, {"base": "paper"}):
        with pytest.raises(ArgumentError, match="dictionary"):
            wordpath.train([TEXT], dictionary=wordnet, **options)


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("dog", "hound", "synonym"),
        ("cat", "animal", "kind_of"),
        ("animal", "cat", "has_kind"),
        ("string", "violin", "part_of"),
        ("lime", "fig", "opposite"),
        ("dogs", "dog", "form"),
    ],
)
def test_a_dictionary_names_edges(taught, a, b, relation):
    assert b in nearest(taught, a, 50, relation=relation)


def test_a_sense_that_the_text_lacks_gets_edges_and_is_no_short_cut(taught):
    music, fish = taught.senses("bass")
    assert (music.definition, fish.definition) == (SYNSETS["low"][1], SYNSETS["fish"][1])
    assert set(fish.words[:4]) <= {*TOPICS[3]} and nearest(taught, "bass") <= {*TOPICS[1], *MORE[1]}
    assert taught.path("bass", fish.words[0]) == ["bass", fish.words[0]]
    assert taught.explain(fish.words[0], "guitar").no_closer_than_chance
    assert taught.info["dictionary"] == "Tiny" and taught.params <= 12


def test_without_quotes_only_the_dictionary_is_quoted(taught):
    quotes = filter(None, map(taught.reasons.quote, range(len(taught.contents.tails))))
    assert {quote.source for quote in quotes} == {"Tiny"}


def test_a_glossarys_terms_join_by_their_definitions(glossary):
    graph = wordpath.train([TEXT], dictionary=glossary, params=9, exclude=["the", "and", "of"])
    assert nearest(graph, "zorb") <= {*TOPICS[0], *MORE[0]}
    assert nearest(graph, "blue harp") <= {*TOPICS[1], *MORE[1]}
    assert [sense.definition for sense in graph.senses("zorb")] == ["a small dog or fox"]


def test_distil_learns_from_a_glossary_too(glossary):
    words, random = [word for topic in TOPICS for word in topic], np.random.default_rng(0)
    vectors = np.repeat(np.eye(4, 16), 12, axis=0) + random.normal(0, 0.1, (48, 16))
    graph = wordpath.distil((words, vectors), dictionary=glossary, params=9)
    assert graph.words == [*words, "zorb", "blue harp"]
    assert nearest(graph, "zorb") <= {*TOPICS[0]} and nearest(graph, "blue harp") <= {*TOPICS[1]}


@pytest.mark.slow
def test_an_encoder_reads_the_definitions(tmp_path):
    rows = "zorb,a young canine", "quib,a stringed musical instrument", "flim,a juicy fruit"
    (path := tmp_path / "terms.csv").write_text("\n".join(["term,definition", *rows]))
    encoder, words = "sentence-transformers/all-MiniLM-L6-v2", [w for t in TOPICS for w in t]
    graph = wordpath.distil(encoder=encoder, words=words, dictionary=path, params=9)
    for term, topic in zip(["zorb", "quib", "flim"], TOPICS, strict=False):
        assert nearest(graph, term, 1, among=words) <= {*topic}


def test_a_checkpoint_is_not_resumed_with_another_dictionary(glossary, tmp_path):
    options = {"dictionary": glossary, "checkpoint": tmp_path / "run", "steps": 45}
    whole = wordpath.train([TEXT], **options)
    assert wordpath.train([TEXT], **options, resume=True) == whole
    glossary.write_text(GLOSSARY.replace("fox", "wolf"), encoding="utf-8")
    with pytest.raises(wordpath.CheckpointError, match="another text"):
        wordpath.train([TEXT], **options, resume=True)


def test_forms_need_their_spelling_and_their_vectors():
    groups = ["dog dogs dog's", "see saw", "seed", "big bigger biggest", "teach teacher", "run ran"]
    words = [word for group in groups for word in group.split()]
    vectors = np.repeat(np.eye(len(groups)), [len(group.split()) for group in groups], axis=0)
    bases, kinds, singulars = find_inflections(words, vectors, True, {}, [("saw", "see", "v")])
    found = {w: (words[b], k) for w, b, k in zip(words, bases, kinds, strict=True) if k}
    assert found == {
        "dogs": ("dog", Inflection.PLURAL),
        "dog's": ("dog", Inflection.POSSESSIVE),
        "saw": ("see", Inflection.PAST),
        "bigger": ("big", Inflection.COMPARATIVE),
        "biggest": ("big", Inflection.SUPERLATIVE),
        "ran": ("run", Inflection.PAST),
    }
    assert np.flatnonzero(singulars != np.arange(len(words))).tolist() == [1, 2]


def test_shared_letters_alone_move_no_word():
    words = ["variable", "reliable", "variables"]
    vectors = np.array([[0.6, 0.8, 0, 0], [0.6, 0, 0.8, 0], [0.6, 0, 0, 0.8]], np.float32)
    moved = blend_by_spelling(vectors, words, np.ones(3))
    assert np.allclose(moved[1], vectors[1]) and moved[0] @ moved[2] > 0.8


def test_a_plural_is_no_short_cut():
    tiger, tigers, zoo, cage = range(4)
    tails, heads = np.array([(tiger, tigers), (tigers, zoo), (tiger, cage), (cage, zoo)]).T
    lengths = without_padding(tails, heads, np.array([0.5, 1, 1, 1]), np.array([0, 0, 2, 3]))
    graph = wordpath.Graph.from_edges(["tiger", "tigers", "zoo", "cage"], tails, heads, lengths)
    assert graph.path("tiger", "zoo") == ["tiger", "cage", "zoo"]
    assert graph.distance("tigers", "zoo") == pytest.approx(1.5, abs=0.05)


@pytest.mark.slow
def test_real_text_gives_paths_without_padding():
    graph = wordpath.train(GENSIM_DATA / "lee_background.cor", vocab=1500)
    singulars, random = graph.reasons.singulars, np.random.default_rng(0)
    with_plurals = np.unique(singulars[singulars != np.arange(len(graph))])
    padded = 0
    for a, b in random.choice(with_plurals, (300, 2)):
        path = [*map(graph.index, graph.path(graph.words[a], graph.words[b]))]
        padded += len(set(singulars[path])) < len(path)
    assert len(with_plurals) > 50 and padded <= 9


def test_a_small_wordnets_headwords_join_and_a_large_ones_only_if_asked(wordnet, monkeypatch):
    text = [topic_text(TOPICS)]
    assert "hound" in wordpath.train(text, dictionary=wordnet, steps=0)
    monkeypatch.setattr("wordpath_trainer._dictionary.entries._MOST_THAT_JOIN", 2)
    graph = wordpath.train(text, dictionary=wordnet, words=["fiddle"], steps=0)
    assert "hound" not in graph and "violin" in nearest(graph, "fiddle")
    with pytest.raises(CorpusError, match="none of the graph's words"):
        wordpath.train(["ein hund und eine katze"], dictionary=wordnet)
