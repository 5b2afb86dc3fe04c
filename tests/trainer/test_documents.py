"""Web pages, subtitles, PDF and Word files give their text and none of their markup."""

import gzip
import io
import sys
import zipfile

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate
from test_corpus import LINES, TEXT, lines_of, read

from helpers import GENSIM_DATA
from wordpath import CorpusError, MissingDependencyError
from wordpath.tokens import TokenRule

pytestmark = pytest.mark.filterwarnings("ignore:Files that are not read")

FIRST, SECOND = TEXT.splitlines()
WORD_NAMES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def pdf_of(*pages, **options):
    canvas = Canvas(file := io.BytesIO(), invariant=True, **options)
    for page in pages:
        for at, line in enumerate(page.splitlines()):
            canvas.drawString(50, 800 - 14 * at, line)
        canvas.rect(5, 5, 9, 9)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def word_of(*texts, change=lambda document: None):
    document = docx.Document()
    for text in texts:
        document.add_paragraph(text)
    change(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


def subrip_of(*cues):
    return "".join(
        f"{at + 1}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{cue}\n\n"
        for at, cue in enumerate(cues)
    )


def webvtt_of(*cues):
    return "WEBVTT\n\n" + subrip_of(*cues).replace(",000", ".000")


FILES = {
    "a.html": f"<!DOCTYPE html><p>{FIRST}<p>{SECOND}".encode(),
    "a.srt": subrip_of(FIRST, SECOND).replace("\n", "\r\n").encode("utf-8-sig"),
    "a.vtt": webvtt_of(FIRST, SECOND).encode(),
    "a.pdf": pdf_of(TEXT),
    "a.docx": word_of(FIRST, SECOND),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


def text_of(path, **settings):
    return " / ".join(" ".join(line) for line in lines_of(read(path, min_count=1, **settings)))


@pytest.mark.parametrize("name", FILES)
def test_a_format_is_read_whatever_its_name_and_way_in(saved, monkeypatch, name):
    data = FILES[name]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    packed = saved(f"{name}.GZ", gzip.compress(data))
    for path in (saved(name.upper(), data), saved("a", data), saved("a.txt", data), packed, "-"):
        assert lines_of(read(path)) == LINES
    assert lines_of(read(packed, field="body")) == LINES


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<title>a</title><style>p{b:c}</style><script>d<e</script><!-- f -->g", "a / g"),
        ("<h1>a</h1><div>b<p>c</p>d<br>e</div><ul><li>f<li>g</ul>", "a / b / c / d / e / f / g"),
        ("<table><tr><td>a<td>b</table>", "a / b"),
        ("<b>C</b>at<i>s</i> H<sub>2</sub>O pu<wbr>r<!-- -->r do&shy;gs", "cats h2o purr dogs"),
        ("one\nline<pre>two\n<b>li</b>nes</pre>", "one line / two / lines"),
        ("caf&eacute;&nbsp;&#x41; &lt;b&gt; AT&T &#xfb01;n", "café a b at t fin"),
        ("1<sup>st</sup> cat<sup><a>a</a></sup> 10<sup>3</sup>", "1st cat a 10 3"),
        ("<a>Home</a><a>Help</a><button>Go</button>a<img alt=x>b", "home help go a b"),
        ("a <p hidden>b<p style='display: none'>c</p><del>d</del> <template>e</template>f", "a f"),
        ("<ruby>a<rt>b</rt></ruby><svg><style>c</style></svg>d", "a d"),
        ("<html><body>a</body></html> b", "a b"),
        ("<span>" * 3000 + "deep down", "deep down"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_gives_what_a_browser_shows(saved, page, text):
    assert text_of(saved("a.htm", page)) == text


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        ("<meta charset=windows-1251>", "cp1251"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', "koi8-r"),
        ('<?xml version="1.0" encoding="ISO-8859-5"?><html>', "iso8859-5"),
        ("<meta charset=latin1>", "utf-8-sig"),
    ],
)
def test_a_page_is_read_in_the_encoding_that_it_declares(saved, start, encoding):
    assert text_of(saved("a.html", f"{start}<p>кошка спит".encode(encoding))) == "кошка спит"


def test_a_page_in_utf_16_needs_its_encoding_as_any_text_does(saved, tmp_path):
    saved("a.html", "<p>кошка спит".encode("utf-16"))
    with pytest.raises(CorpusError, match="--encoding utf-16"):
        read(tmp_path)
    assert text_of(tmp_path, encoding="utf-16") == "кошка спит"


def test_a_wrong_declaration_is_named_and_can_be_overruled(saved):
    path = saved("a.html", "<meta charset=utf-8>\n<p>café cat".encode("cp1252"))
    with pytest.raises(CorpusError, match=r"line 2\. Give --encoding"):
        read(path)
    assert text_of(path, encoding="cp1252") == "café cat"


@pytest.mark.parametrize("write", [subrip_of, webvtt_of])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["The cat\nsat on", "the mat.", "Dogs...", "bark!"], "the cat sat on the mat / dogs bark"),
        (['{\\an8}<i>C</i>ats <font color="red">&amp;</font> dogs'], "cats dogs"),
        (["- Who\n- Me", ">> Next one"], "who / me / next one"),
        (["JOHN: [door slams] Hi", "(sighs)", "Note: 42", "7"], "hi note 42 7"),
        (["Ann Lee: so", "Ann Lee: yes"], "so / yes"),
        (["<v Ann>so<00:00:00.500><c> we", "<v Ann>go</v>", "<v.loud Bo>no"], "so we go / no"),
        (["we went", "we went\nto town", "to town\nby bus"], "we went to town by bus"),
        (["No.", "No.", "Yes"], "no / no / yes"),
    ],
)
def test_subtitles_give_the_sentences_that_are_said(saved, write, cues, text):
    assert text_of(saved("talk", write(*cues))) == text


def test_webvtt_gives_no_notes_styles_or_names_of_cues(saved):
    text = (
        "WEBVTT title\nKind: captions\n\nSTYLE\n::cue {color: red}\n\nNOTE a note\n\n"
        "intro\n00:01.000 --> 00:02.000 align:start\n \ncats purr\n \n"
        "second\n00:09.000 --> 00:10.000\ndogs bark\n\n00:11 --> 00:12\nlost\n"
    )
    assert text_of(path := saved("a.vtt", text)) == "cats purr / dogs bark"
    assert read(path).summary.skipped == {"subtitles whose times are malformed": 1}


def test_a_typeset_pdf_gives_back_its_words_in_paragraphs(tmp_path):
    def margins(canvas, _):
        canvas.drawString(50, 820, "Acme yearly report")
        canvas.drawString(290, 30, f"Page {canvas.getPageNumber()}")

    texts = (GENSIM_DATA / "lee_background.cor").read_text().splitlines()[:12]
    story = [Paragraph(text, getSampleStyleSheet()["BodyText"]) for text in texts]
    SimpleDocTemplate(str(tmp_path / "a.pdf")).build(story, margins, margins)
    corpus = read(tmp_path / "a.pdf", min_count=1)
    lines = lines_of(corpus)
    assert [word for line in lines for word in line] == TokenRule().split(" ".join(texts))
    ends = {
        TokenRule().split(part)[-1] for part in " ".join(texts).split(".") if part[-1:].isalnum()
    }
    assert {line[-1] for line in lines} <= ends
    assert corpus.summary.skipped["running headers, footers and page numbers of PDFs"] >= 6


def test_words_that_a_hyphen_breaks_are_mended(saved):
    first = "an e-mail of day-to-\nday embed-\nding by e-\nmail from anti-\nEuropean and infor-"
    path = saved("a.pdf", pdf_of(first, "", "mation people"))
    text = "an e-mail of day-to-day embedding by e-mail from anti-european and information people"
    assert text_of(path) == text
    assert read(path).summary.skipped == {"PDF pages with no text, such as scans": 1}


def test_a_word_file_gives_all_its_parts_with_changes_accepted(saved):
    box = "<w:txbxContent><w:p><w:r><w:t>boxed</w:t></w:r></w:p></w:txbxContent>"
    body = f"""<w:p {WORD_NAMES}><w:r><w:t>Ca</w:t></w:r>
        <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
        </mc:AlternateContent></w:r><w:hyperlink><w:r><w:t>ts</w:t><w:tab/></w:r></w:hyperlink>
        <w:del><w:r><w:delText>bark</w:delText></w:r></w:del>
        <w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>TOC</w:instrText></w:r>
        <w:ins><w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>pu</w:t><w:softHyphen/><w:t>rr</w:t></w:r></w:ins>
        </w:p>"""
    notes = f"<w:footnotes {WORD_NAMES}><w:p><w:r><w:t>noted</w:t></w:r></w:p></w:footnotes>"

    def change(document):
        document.element.body.insert(0, parse_xml(body))
        cells = document.add_table(1, 3).rows[0].cells
        cells[0].merge(cells[1]).text, cells[2].text = "merged", "cell"
        document.sections[0].header.paragraphs[0].text = "heading"
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.footnotes+xml"
        part = Part(PackURI("/word/footnotes.xml"), kind, notes.encode(), document.part.package)
        document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)

    path = saved("a.docx", word_of(change=change))
    assert text_of(path) == "cats e-purr / merged / cell / boxed / noted / heading"
    left_out = {"tracked deletions in Word files": 1, "hidden runs of text in Word files": 1}
    assert read(path).summary.skipped == left_out


def zip_of(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, TEXT)
    return file.getvalue()


NOISE = gzip.compress((GENSIM_DATA / "lee.cor").read_bytes(), mtime=0)
TREEBANK = "# text = Cats purr\n1\tCats\tcat\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n"
UNREAD = {
    "scan.pdf": (pdf_of(""), "a PDF with no text"),
    "locked.pdf": (pdf_of(TEXT, encrypt="secret"), "an encrypted PDF"),
    "cut.pdf": (FILES["a.pdf"][:200], "a damaged PDF"),
    "cut.docx": (FILES["a.docx"][:9000], "a damaged Word file"),
    "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an encrypted or old Word"),
    "a.DOC": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an old Word file"),
    "a.conllu": (TREEBANK.encode(), "a CoNLL-U treebank"),
    "a.xlsx": (zip_of("[Content_Types].xml", "xl/workbook.xml"), "an Excel workbook"),
    "a.zip": (zip_of("a.txt"), "an archive"),
    "a.rtf": (rb"{\rtf1\ansi cats purr}", "an RTF document"),
    "a.xml": (b'<?xml version="1.0"?><a>cats purr</a>', "XML"),
    "a.tei": (b"<TEI>\n <text>cats purr</text>\n</TEI>", "XML"),
    "a.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + NOISE, "an image"),
    "array": (b"\x93NUMPY\x01\0F\0" + TEXT.encode() * 9, "binary data"),
    "noise": (NOISE[500:], "binary data"),
    "packed": (NOISE, r"binary data \(gz\)"),
}


@pytest.mark.parametrize("options", [{}, {"lenient": True, "encoding": "latin-1"}], ids=str)
@pytest.mark.parametrize("name", UNREAD)
def test_what_is_not_read_is_refused_by_name(saved, monkeypatch, name, options):
    data, kind = UNREAD[name]
    with pytest.raises(CorpusError, match=f"{name} is {kind}"):
        read(saved(name, data), **options)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    for path in (saved("a.txt", data), "-"):
        with pytest.raises(CorpusError, match="which wordpath does not read"):
            read(path, **options)


def test_binary_data_is_refused_after_text_and_in_a_wide_encoding(saved):
    with pytest.raises(CorpusError, match="holds binary data"):
        read(saved("a.txt", TEXT.encode() * 3000 + NOISE), lenient=True)
    with pytest.raises(CorpusError, match="is binary data"):
        read(saved("a.txt", NOISE[500:]), lenient=True, encoding="utf-16-le")


@pytest.mark.parametrize(
    "start",
    ["BM", "MZ", "ID3", "<s> <unk> a </s>", "[1]", '"Hi", ', "{a}", "\x1b[1m\f", "a b c\0", "1\n"],
)
def test_text_that_starts_like_something_else_is_text(saved, start):
    assert lines_of(read(saved("a.txt", f"{start}\n{TEXT}")))[-2:] == LINES


def test_a_folder_names_the_files_that_it_does_without(saved, tmp_path):
    for name in ("scan.pdf", "a.png", "a.xlsx"):
        saved(name, UNREAD[name][0])
    with pytest.raises(CorpusError, match=r"corpus is empty.*a\.png.*scan\.pdf"):
        read(tmp_path)
    (tmp_path / "a_files").mkdir()
    for name, data in {**FILES, "~$a.docx": bytes(162), "a_files/a.js": "var x"}.items():
        saved(name, data)
    for _ in range(2):
        corpus = read(tmp_path, cache=tmp_path.with_suffix(".cache"))
        assert lines_of(corpus) == LINES * len(FILES)
        assert str(corpus.summary).splitlines() == [
            "Read 5 files, 10 records, 40 tokens. Kept 40 tokens of 6 words.",
            "Skipped scripts, styles and pictures of saved web pages: 1.",
            "Skipped Office lock files: 1.",
            "Skipped each file that is an image: 1 ('a.png').",
            "Skipped each file that is an Excel workbook: 1 ('a.xlsx').",
            "Skipped each file that is a PDF with no text, such as a scan: 1 ('scan.pdf').",
        ]
    with pytest.warns(UserWarning, match=r"not read.*a\.png"):
        read(tmp_path)


def test_a_missing_library_is_named_before_any_file_is_read(saved, tmp_path, monkeypatch):
    saved("a.txt", b"not UTF-8: \xff")
    saved("z.docx", FILES["a.docx"])
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.raises(MissingDependencyError, match=r"z\.docx.*python-docx.*`documents` extra"):
        read(tmp_path)


@pytest.mark.parametrize("name", ["a.html", "a.docx"])
def test_a_document_that_is_too_large_for_the_memory_is_refused(saved, name):
    text = "cats purr " * 10_000
    with pytest.raises(CorpusError, match=r"over 62,500 characters.*--memory"):
        read(saved(name, word_of(text) if name == "a.docx" else text), memory=10**6)
