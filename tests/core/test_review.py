"""A thesaurus: its proposals, its three files, and the verdicts that come back."""

import csv
import json
import shutil
import subprocess
from dataclasses import astuple

import pytest
import rdflib
from rdflib import SKOS

import wordpath
from helpers import REPOSITORY
from reasoned import AWKWARD, Link, graph_with_reasons, little_english
from wordpath import ArgumentError, LookupWarning
from wordpath._thesaurus import thesaurus
from wordpath._thesaurus.applying import reviewed
from wordpath._thesaurus.review import read_review
from wordpath_cli._commands.thesaurus import thesaurus as command

TLS = "It uses Transport Layer Security (TLS).", "tls.txt, line 3"


@pytest.fixture(autouse=True)
def general(monkeypatch):
    links = [
        ("the", "it", 1),
        ("delete", "erase", 1, "synonym"),
        ("delete", "remove", 1, "synonym"),
        ("open", "close", 1, "opposite"),
        ("arm", "it", 1),
    ]
    counts = [10**6, 10**5, 100, 10, 100, 10**4, 10**4, 100]
    monkeypatch.setattr(thesaurus, "_english", lambda: graph_with_reasons(links, counts=counts))


@pytest.fixture
def graph():
    links = [
        ("the", "open", 1),
        Link("open", "close", 0.25, "synonym", namer="text"),
        ("socket", "pipe", 0.5, "related", AWKWARD),
        ("sockets", "pipes", 0.5),
        ("socket", "sockets", 0.25, "form"),
        Link("socket", "endpoint", 0.75, "kind_of", namer="text"),
        ("delete", "remove", 0.5),
        ("filesystem", "file system", 0.5),
        ("tls", "socket", 1),
        ("can be", "the", 1),
    ]
    words = dict.fromkeys(word for link in links for word in link[:2])
    counts = {"the": 9000, "open": 400, "socket": 200, "sockets": 150, "pipe": 300, "can be": 900}
    abbreviations = [
        ("tls", "transport layer security", 1, *TLS),
        ("arm", "advanced risc machine", 1, "", ""),
    ]
    return graph_with_reasons(
        links,
        singulars={"sockets": "socket", "pipes": "pipe"},
        counts=[counts.get(word, 20) for word in words],
        info={"abbreviations": abbreviations},
    )


@pytest.fixture
def review(tmp_path):
    def write(*rows):
        with (tmp_path / "review.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("word", "other", "relation", "verdict"), *rows])
        return tmp_path / "review.csv"

    return write


def claims(found):
    return [astuple(each)[:4] for each in found.proposals]


def test_terms_are_particular_to_the_text_and_count_with_their_plurals(graph):
    terms = graph.thesaurus().terms
    assert terms[:2] == ["socket", "pipe"]
    assert terms.index("open") > 1 and not {"the", "can be", "sockets"} & {*terms}


def test_each_kind_of_proposal_comes_with_its_quote_and_no_opposite(graph):
    found = {(each.word, each.other): each for each in graph.thesaurus().proposals}
    assert {pair: each.relation for pair, each in found.items() if each.relation != "related"} == {
        ("tls", "transport layer security"): "synonym",
        ("arm", "advanced risc machine"): "synonym",
        ("filesystem", "file system"): "synonym",
        ("delete", "remove"): "synonym",
        ("socket", "endpoint"): "kind_of",
    }
    assert astuple(found["tls", "transport layer security"])[-2:] == TLS
    assert astuple(found["socket", "pipe"])[-2:] == AWKWARD
    assert not {("open", "close"), ("close", "open"), ("pipe", "socket")} & found.keys()


def test_given_words_replace_the_terms(graph):
    with pytest.warns(LookupWarning, match="zzz"):
        found = graph.thesaurus(["delete", "zzz"])
    assert claims(found) == [("delete", "remove", "synonym", "")]


def test_only_safe_and_accepted_synonyms_reach_the_search_engine(graph, review, tmp_path):
    def lines(*rows):
        graph.thesaurus(review=review(*rows)).write(tmp_path / "s.txt")
        return {*(tmp_path / "s.txt").read_text().splitlines()}

    assert lines() == {"tls, transport layer security", "filesystem, file system"}
    assert lines(
        ("Transport Layer Security", "TLS", "synonym", "Reject"),
        ("delete", "remove", "synonym", "accept"),
        ("socket", "endpoint", "kind_of", "accept"),
    ) == {"delete, remove", "filesystem, file system"}


def test_the_table_is_a_review_and_writing_it_again_keeps_its_verdicts(graph, tmp_path):
    graph.save(saved := tmp_path / "g.wpg")
    command(str(saved), table := tmp_path / "terms.csv")
    assert "\"'=1+1 <img" in table.read_text() and read_review(table) == []
    table.write_text(table.read_text().replace('"pipe","related",""', '"pipe","related","reject"'))
    command(str(saved), table, top=1)
    assert read_review(table) == [("socket", "pipe", "related", "reject")]
    assert table.read_text().count('"pipe"') == 1
    with pytest.raises(ArgumentError, match="verdicts that would be lost"):
        graph.thesaurus().write(table)
    table.write_text("word,other,relation,verdict,my notes\n")
    with pytest.raises(ArgumentError, match="columns of its own"):
        graph.thesaurus().write(table)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a b synonym yes"], "line 2: the verdict 'yes'"),
        (["a b cousin accept"], "line 2: the relation 'cousin'"),
        (["a a synonym accept"], "two different words"),
        (["a b kind_of accept", "b a has_kind reject"], "line 2 .* against .*line 3"),
        (["a b kind_of accept", "b a kind_of accept"], "contradict"),
        (["pipe tls synonym accept", "PIPE tls synonym reject"], "contradict"),
        (["a b kind_of accept", "c b has_kind accept", "c a part_of accept"], "circle"),
    ],
)
def test_a_faulty_review_is_refused(graph, review, rows, message):
    with pytest.raises(ArgumentError, match=message):
        graph.thesaurus(review=review(*map(str.split, rows)))


def test_a_verdict_on_a_word_that_has_gone_is_reported_and_kept(graph, review):
    with pytest.warns(UserWarning, match="lacks.*fifo"):
        found = graph.thesaurus(review=review(("fifo", "pipe", "synonym", "accept")))
    assert claims(found)[-1] == ("fifo", "pipe", "synonym", "accept")


def test_verdicts_change_the_edges_and_stay_with_the_graph(graph, review, tmp_path):
    table = review(
        ("pipe", "socket", "related", "reject"),
        ("endpoint", "pipe", "has_kind", "accept"),
        ("remove", "delete", "synonym", "accept"),
        ("tls", "transport layer security", "synonym", "accept"),
    )
    reviewed(graph, read_review(table)).save(tmp_path / "g.wpg")
    new = wordpath.load(tmp_path / "g.wpg")

    def pairs(g):
        return {frozenset((g.words[a], g.words[b])) for a, b, _ in zip(*g.edges(), strict=True)}

    assert pairs(graph) - pairs(new) == {
        frozenset(("socket", "pipe")),
        frozenset(("sockets", "pipes")),
    }
    assert len(pairs(new) - pairs(graph)) == 2
    (step,) = new.explain("pipe", "endpoint").edges
    assert (step.relation, step.named_by) == ("kind_of", "review")
    assert new.most_similar("tls", relation="synonym")[0][0] == "transport layer security"
    assert new.distance("delete", "remove") == 0.5
    assert claims(new.thesaurus())[-4:] == read_review(table)
    assert reviewed(new, []) == new and "review" not in new.info


def test_an_accepted_edge_keeps_its_quote_and_senses(review):
    table = review(("river", "bank", "related", "accept"))
    before, after = little_english(), reviewed(little_english(), read_review(table))
    assert after.explain("bank", "river").edges[0].quote.source == "Willow"
    for name in ("tail_senses", "head_senses"):
        assert (getattr(before.reasons.labels, name) == getattr(after.reasons.labels, name)).all()


def test_skos_has_labels_and_accepted_kinds(graph, review, tmp_path):
    table = review(
        ("endpoint", "socket", "has_kind", "accept"),
        ("tls", "socket", "kind_of", "accept"),
        ("tls", "endpoint", "related", "accept"),
        ("socket", "pipe", "related", "accept"),
    )
    graph.thesaurus(review=table).write(tmp_path / "t.ttl")
    rdf = rdflib.Graph().parse(tmp_path / "t.ttl")

    def labels(link):
        ends = rdf.subject_objects(link)
        return {tuple(str(rdf.value(e, SKOS.prefLabel) or e) for e in pair) for pair in ends}

    assert labels(SKOS.broader) == {("socket", "endpoint"), ("tls", "socket")}
    assert labels(SKOS.related) == {("socket", "pipe"), ("pipe", "socket")}
    assert ("tls", "transport layer security") in labels(SKOS.altLabel)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The review has words")
@pytest.mark.skipif(
    not (shutil.which("javac") and shutil.which("mvn")), reason="needs a JDK, Maven"
)
def test_lucene_finds_documents_through_the_synonyms(graph, review, tmp_path):
    odd = ["1,2-diol", "c:\\temp\\", "a=>b", "#include", "café crème"]
    rows = [(word, f"plain{at}", "synonym", "accept") for at, word in enumerate(odd)]
    with pytest.warns(UserWarning, match="letter or digit"):
        table = review(*rows, ("++", "increment", "synonym", "accept"))
        graph.thesaurus(review=table).write(tmp_path / "synonyms.txt")
    documents = [*odd, "We use Transport Layer Security here", "security of the transport layer"]
    queries = [*(row[1] for row in rows), "TLS", "socket"]
    for name, lines in (("documents.txt", documents), ("queries.txt", queries)):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    folder = REPOSITORY / "tests/fixtures/lucene"
    copy = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
    fetch = ["mvn", "-q", "-B", "-f", folder, copy, f"-DoutputDirectory={tmp_path}"]
    subprocess.run(fetch, check=True)
    search = ["java", "-cp", f"{tmp_path}/*", folder / "Search.java", tmp_path]
    found = subprocess.run(search, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert [*map(json.loads, found.splitlines())] == [[0], [1], [2], [3], [4], [5], []] * 2


def test_general_english_has_no_terms_of_its_own():
    assert thesaurus._english().thesaurus().terms == []
