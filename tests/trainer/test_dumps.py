"""MediaWiki dumps: no prose is lost, and no markup becomes a word."""

import bz2
import re
import subprocess
import sys
from collections import Counter
from html import escape

import pytest
from gensim.corpora.wikicorpus import extract_pages
from test_corpus import LINES, TEXT, lines_of, read, stages_of

from helpers import GENSIM_DATA
from wordpath import CorpusError
from wordpath._progress import NullProgress
from wordpath.tokens import TokenRule
from wordpath_trainer._text.formats.wikitext import Wiki
from wordpath_trainer._text.reader import Reader

SECOND = TEXT.splitlines()[1]
ENGLISH = GENSIM_DATA / "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
TABLES = GENSIM_DATA / "enwiki-table-markup.xml.bz2"
BULGARIAN = GENSIM_DATA / "bgwiki-latest-pages-articles-shortened.xml.bz2"
MARKUP = "jpg png svg px 250px colspan rowspan bgcolor nbsp http https ref br notoc accessdate"
MARKUP += " wikitable defaultsort infobox reflist мини дясно категория файл картинка"
split = TokenRule().split


def dump_of(*texts):
    pages = (f"<page><revision><text>{escape(text)}</text></revision></page>" for text in texts)
    return f"<mediawiki>{''.join(pages)}</mediawiki>"


@pytest.mark.parametrize(
    ("markup", "prose"),
    [
        ("Cats purr if x < 3. Dogs bark.\nIf y > 2.", "cats purr if x 3 dogs bark if y 2"),
        ("If a <b then cats purr, and c> d", "if a b then cats purr and c d"),
        ("Cats {{ purr.\n\nDogs {{x}} bark [[ loudly", "cats purr dogs bark loudly"),
        ("Cats <ref>purr. Dogs<ref>Smith</ref> bark", "cats purr dogs bark"),
        ("Dogs bark<br>loudly. Cats.<ref>Smith<br/>Acme Press</ref>", "dogs bark loudly cats"),
        ("a<ref name=x/>b<REF group=n>{{broken|</REF>c}} d<!-- <ref> -->e", "a b c de"),
        ("<gallery>\nFile:Manx.jpg|Tailless cat\nB.png\n</gallery>\n__NOTOC__", "tailless cat"),
        ("<imagemap>\nImage:A.png|9px|A map\nrect 1 2 3 4 [[B]]\n</imagemap>", "a map"),
        ("[[File:A.jpg|thumb|A [[Felis|cat]] sits|left|200px|alt=Fur]]", "a cat sits"),
        ("[[Image:A.jpg|thumb|upright=1.2]] [[file:B.png|frame|cats]]", "cats"),
        ("[[cat]]s [[Category:Pets|C]] [[de:Katze]] [[:Category:Dogs]]", "cats dogs"),
        ("[[wikt:purr]] [[Star Trek: Voyager]] [[New_York]]", "purr star trek voyager new york"),
        ("[http://a.org/b The site] [http://c.org] http://d.org/e", "the site"),
        ("H<sub>2</sub>O <math>\\frac a b</math> <source>int x;</source>", "h2o"),
        ("<div style='a:b'>Cats<p>purr</span> <odd x=1>here</odd>", "cats purr here"),
        ("caf&eacute;&nbsp;&#x41; <nowiki>{{as}} <ref>typed</nowiki>", "café a as ref typed"),
        ("'''Bold'''er ''open\n''Time'''s cover", "bolder open time's cover"),
        (
            '{| class="x"\n|+ Pets\n|-\n! scope=col|Name\n|-\n|colspan=2 {{y}}||cat\n|}',
            "pets name cat",
        ),
        ('{{start}}\n|- style="a"\n| align=left | cat || width="9" | dog\n|}', "cat dog"),
        ("{{Infobox|image=A.jpg|size=9|caption=A cat}}{{cite web|title=a b c d e f g}}", "a cat"),
        ("{{quote|Cats purr|Smith}} {{lang|fr|chat}}{{nbsp}}x", "cats purr chat x"),
        ("{{Zitat|Text=Die Katze sitzt auf der Matte}}", "die katze sitzt auf der matte"),
    ],
)
def test_prose_and_captions_alone_are_kept(markup, prose):
    assert split(Wiki().prose(markup)) == prose.split()


def test_a_wiki_has_its_own_words_for_markup():
    markup = "[[Файл:А.jpg|мини|Котка|дясно]] [[Картинка:Б.PNG|мини|250п]] [[категория:В]]"
    assert split(Wiki("файл", "категория").prose(f"{markup} __БЕЗСЪДЪРЖАНИЕ__")) == ["котка"]


@pytest.mark.slow
@pytest.mark.parametrize("dump", [ENGLISH, TABLES, BULGARIAN], ids=["en", "tables", "bg"])
def test_a_real_dump_keeps_its_plain_sentences_and_no_markup(dump):
    with bz2.open(dump) as xml:
        pages = [text for _, text, _ in extract_pages(xml, ("0",))]
    pages = [page for page in pages if page and not page.upper().startswith("#REDIRECT")]
    reader, texts = Reader(None, None, False, 10**9, 1, NullProgress()), [""] * len(pages)
    for block in reader.passages([dump]):
        texts[reader.summary.records - 1] += block
    assert reader.summary.records == len(pages)
    checked = 0
    for page, text in zip(pages, texts, strict=True):
        page = re.sub(r"(?s)<!--.*?-->|<ref[^>]*/>|<ref.*?</ref>", "<>", page)
        # The words at the start of each paragraph, up to the first mark that may be markup.
        for start in re.findall(r"(?<=\n\n)\w[\w ,.()-]{40,} ", page):
            assert start in text
            checked += 1
    assert checked >= 5
    assert not {*split(" ".join(texts))} & {*MARKUP.split()}


def test_a_dump_loses_its_markup_redirects_and_talk_and_may_not_be_cut(tmp_path):
    def page(space, *texts, more=""):
        revisions = "".join(f"<revision><text>{text}</text></revision>" for text in texts)
        return f"<page><title>T</title><ns>{space}</ns>{more}{revisions}</page>"

    marked = "The '''café's''' [[Felis|cat]] sat.{{cite|x}}&lt;ref&gt;y&lt;/ref&gt;[[Kategorie:Z]]"
    xml = (
        '<?xml version="1.0"?>\n<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
        '<siteinfo><namespaces><namespace key="14">Kategorie</namespace></namespaces></siteinfo>'
        f"{page(0, 'older', marked)}{page(1, 'talk')}{page(0, 'see', more='<redirect/>')}"
        f"{page(0, '')}{page(0, SECOND)}</mediawiki>"
    ).encode()
    dump = tmp_path / "dewiki-pages-articles1.xml-p1p2.bz2"
    dump.write_bytes(bz2.compress(xml[:300]) + bz2.compress(xml[300:]))
    assert lines_of(read(dump)) == LINES
    dump.write_bytes(bz2.compress(xml[:-30]))
    with pytest.raises(CorpusError, match=r"p1p2\.bz2 is damaged or cut short"):
        read(dump)


def test_the_pages_that_are_left_out_are_counted():
    summary = stages_of(BULGARIAN, lenient=True).corpus.summary
    assert (summary.records, summary.skipped) == (1, Counter({"pages that are not articles": 2}))


def test_a_bad_byte_in_a_dump_is_named_or_skipped(tmp_path):
    (tmp_path / "a.xml").write_text(dump_of("cats\ncafé dogs"), "latin-1")
    with pytest.raises(CorpusError, match=r"line 2.*--lenient"):
        read(tmp_path / "a.xml")
    assert stages_of(tmp_path / "a.xml", lenient=True).corpus.words == ["cats", "caf", "dogs"]
    assert stages_of(tmp_path / "a.xml", encoding="cp1252").corpus.words[1] == "café"


@pytest.mark.slow
def test_processes_keep_the_order_in_a_script_without_a_guard(tmp_path):
    pages = [f"[[w|page{number}]] {'text ' * 14_000}" for number in range(40)]
    (tmp_path / "a.xml").write_text(dump_of(*pages))
    (tmp_path / "script.py").write_text(
        "import multiprocessing, sys\n"
        "from pathlib import Path\n"
        "from wordpath._progress import NullProgress\n"
        "from wordpath_trainer._text.reader import Reader\n"
        "reader = Reader(None, None, False, 10**9, 2, NullProgress())\n"
        "for block in reader.passages([Path(sys.argv[1])]):\n"
        "    if block.startswith('page'):\n"
        "        print(block.split()[0], len(multiprocessing.active_children()))\n"
    )
    command = [sys.executable, tmp_path / "script.py", tmp_path / "a.xml"]
    printed = subprocess.check_output(command, text=True)
    assert printed.splitlines() == [f"page{number} 2" for number in range(40)]
