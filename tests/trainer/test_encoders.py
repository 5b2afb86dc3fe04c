"""A real pretrained encoder as a teacher, on a few hundred words."""

import json
import os
import re
import shutil

import numpy as np
import pytest

pytest.importorskip("sentence_transformers")

from huggingface_hub import model_info

import wordpath
from helpers import GENSIM_DATA, TOPICS, topic_text
from wordpath import ArgumentError, MissingDependencyError
from wordpath._progress import NullProgress
from wordpath_trainer._embed.encoder import Encoder
from wordpath_trainer._embed.lookalikes import Lookalikes
from wordpath_trainer._runtime.cache import Cache

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
NEWS = (GENSIM_DATA / "lee_background.cor").read_text(encoding="utf-8").lower()
UNSPELT = ["😀", "😡", "ᚠᚢᚦ", "ኢትዮጵያ"]
WORDS = [word for topic in TOPICS for word in topic]


class Totals(dict):
    def start(self, stage, total):
        self[stage] = total

    def advance(self, units=1, loss=None):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    from sentence_transformers import SentenceTransformer

    folder = tmp_path_factory.mktemp("models") / "mini"
    SentenceTransformer(MINILM).save(str(folder), create_model_card=False)
    return folder


def nearest(graph, word, count=5):
    return {near for near, _ in graph.most_similar(word, count)}


@pytest.mark.slow
def test_an_encoder_alone_by_name_or_revision_and_from_the_cache(tmp_path):
    graph = wordpath.distil(encoder=MINILM, words=WORDS, params=8, cache=tmp_path)
    assert graph.words == WORDS and graph.info["encoders"] == [MINILM]
    in_topic = [len(nearest(graph, word, 3) & {*topic}) for topic in TOPICS for word in topic]
    assert np.mean(in_topic) > 2.5

    totals = Totals()
    (commit,) = graph.info["encoder_revisions"]
    assert commit == model_info(MINILM).sha
    pinned = f"{MINILM}@{commit}"
    more = wordpath.distil(encoder=pinned, words=[*WORDS, "viola"], cache=tmp_path, progress=totals)
    assert totals[f"Encoding with {MINILM}"] == 1 and more.info["encoder_revisions"] == [commit]
    assert "violin" in nearest(more, "viola")


@pytest.mark.slow
def test_the_text_wins_where_it_says_much_and_the_encoder_where_it_says_nothing(folder):
    text = re.sub(r"\bpalestinian\b", "banana", NEWS)
    graph = wordpath.train(
        [text], vocab=500, encoder=folder, words=dict.fromkeys(TOPICS[2], 0) | {"Mango": 9000}
    )
    assert nearest(graph, "banana") & {"israeli", "palestinians", "arafat", "israel", "hamas"}
    assert nearest(graph, "banana").isdisjoint(TOPICS[2])
    assert len(nearest(graph, "peach") & {*TOPICS[2]}) >= 4
    assert graph.edge_source(*graph.path("israeli", "israel")[:2]) == "text"
    assert (graph.info["encoders"], graph.info["encoder_revisions"]) == (["mini"], [None])
    assert "unspelt_words" not in graph.info
    assert graph.words[0] == "mango" and np.isfinite(graph.distances(["peach"])).all()


@pytest.mark.slow
def test_words_that_an_encoder_cannot_spell_are_named_and_not_joined(folder):
    # In part unknown, or with nothing left after normalising.
    unspelt = [*UNSPELT, "big 🐈", "big 🐕", "\u200b", "\u0301"]
    with pytest.warns(UserWarning, match="mini cannot spell.*: 8 .'😀', '😡', 'ᚠᚢᚦ', 'ኢትዮጵያ'"):
        graph = wordpath.distil(encoder=folder, words=[*WORDS[:10], *unspelt])
    assert graph.info["zero_vectors"] == unspelt
    assert np.max(graph.edges()[:2]) == 9 and len(nearest(graph, "cat", 99)) == 9


@pytest.mark.slow
@pytest.mark.parametrize("spelt", [9, 0])
def test_the_text_alone_places_the_words_that_an_encoder_cannot_spell(folder, spelt):
    runes = [[f"{'ᚠᚢᚦᚨ'[at]}{chr(0x1200 + n)}" for n in range(9 - spelt)] for at in range(4)]
    topics = [[*TOPICS[at][:spelt], *runes[at], UNSPELT[at]] for at in range(4)]
    text, absent = topic_text(topics, glue=["ᚱ"]), ["🐈", "🐕"]
    with pytest.warns(UserWarning, match="cannot spell"):
        graph = wordpath.train([text], encoder=folder, words=absent, pretokenized=True, params=8)
    for word, topic in zip(UNSPELT, topics, strict=True):
        assert nearest(graph, word, 4) <= {*topic}
    assert [nearest(graph, word) for word in absent] == [set(), set()]
    unspelt = [word for word in graph if not word.isascii()]
    assert (graph.info["unspelt_words"], graph.info["unspelt_count"]) == (unspelt, len(unspelt))


def encoded(source):
    encoder = Encoder(str(source), "cpu")
    return encoder.prompt, encoder.encode(
        WORDS, encoder.piece_counts(WORDS), Cache(None), NullProgress()
    )


@pytest.mark.slow
def test_e5_gets_the_prompt_that_its_model_card_asks_for():
    from sentence_transformers import SentenceTransformer

    prompt, ours = encoded("intfloat/e5-small-v2")
    theirs = SentenceTransformer("intfloat/e5-small-v2").encode([f"query: {w}" for w in WORDS])
    # A CPU that encodes in 16 bits rounds the vectors' lengths too.
    cosines = np.sum(ours * theirs, axis=1) / np.linalg.norm(ours, axis=1)
    assert prompt == "query: " and cosines.min() > 0.999


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prompts", "default", "used"),
    [
        ({"query": "ask: ", "document": "find: "}, None, "ask: "),
        ({"query": "ask: ", "STS": "compare: "}, None, "compare: "),
        ({"query": "ask: ", "own": "own: "}, "own", "own: "),
        ({"query": "", "document": ""}, None, None),
    ],
)
def test_a_models_declared_prompt_is_used(folder, tmp_path, prompts, default, used):
    copy = shutil.copytree(folder, tmp_path / "copy", copy_function=os.link)
    file = copy / "config_sentence_transformers.json"
    config = json.loads(file.read_text()) | {"prompts": prompts, "default_prompt_name": default}
    file.unlink()
    file.write_text(json.dumps(config))
    assert Encoder(str(copy), "cpu").prompt == used


@pytest.mark.slow
def test_a_model_without_a_padding_token_gives_each_word_its_unpadded_vector():
    encoder, quiet = Encoder("distilbert/distilgpt2", "cpu"), NullProgress()
    words = ["cat", "antidisestablishmentarianism", "😀"]
    together = encoder.encode(words, encoder.piece_counts(words), Cache(None), quiet)
    (alone,) = encoder.encode(words[:1], np.ones(1), Cache(None), quiet)
    assert together.any(axis=1).all()
    assert np.linalg.norm(together[0] - alone) < 0.02 * np.linalg.norm(alone)


@pytest.mark.slow
def test_a_static_model_names_the_words_that_it_cannot_spell(folder, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer

    table = StaticEmbedding(Tokenizer.from_file(str(folder / "tokenizer.json")), embedding_dim=8)
    SentenceTransformer(modules=[table]).save(str(tmp_path), create_model_card=False)
    with pytest.warns(UserWarning, match="cannot spell"):
        graph = wordpath.distil(encoder=tmp_path, words=[*WORDS, *UNSPELT], steps=0)
    assert graph.info["zero_vectors"] == UNSPELT


@pytest.mark.slow
def test_a_model_that_brings_code_or_is_no_model_is_refused_before_the_text_is_read(tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Model: pass\n")
    mapping = {"AutoConfig": "own.Model", "AutoModel": "own.Model"}
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": mapping}))
    for source in (tmp_path, tmp_path / "absent"):
        with pytest.raises(ArgumentError, match="Cannot load the encoder"):
            wordpath.train("absent.txt", encoder=source)
    assert not (tmp_path / "ran").exists()


def test_lookalikes_are_held_apart_unless_the_text_or_a_regular_ending_joins_them():
    words = ["python", "brythonic", "pythons", "cobra", "cobras", "happiness", "sadness"]
    text = np.eye(7, dtype=np.float32)[[0, 1, 2, 3, 4, 5, 5]]
    lookalikes = Lookalikes(words, text, np.array([99, 99, 0, 99, 99, 99, 99]))
    pairs = [(0, 1), (0, 2), (0, 3), (3, 4), (5, 6)]
    chance, unseen_form, unlike, false_form, backed = lookalikes.factors(*np.transpose(pairs))
    assert chance < 0.7 and false_form < 0.7 and backed > 0.8
    assert unseen_form == unlike == 1


def test_options_that_do_not_go_together(monkeypatch):
    text = [topic_text(TOPICS, lines=20)]
    with pytest.raises(ArgumentError, match="words needs an encoder"):
        wordpath.train(text, words=["cat"])
    with pytest.raises(ArgumentError, match="need the objective distil"):
        wordpath.train(text, encoder=MINILM, objective="dot")
    with pytest.raises(ArgumentError, match="either vectors, or an encoder"):
        wordpath.distil()
    with pytest.raises(ArgumentError, match="two or more words"):
        wordpath.distil(encoder=MINILM, words=["cat"])
    monkeypatch.setattr(
        "wordpath._dependencies.find_spec", lambda name: name == "threadpoolctl" or None
    )
    with pytest.raises(MissingDependencyError, match="`encoder` extra"):
        wordpath.train(text, encoder=MINILM)
