"""The one table reader: what other programs write comes back equal, and nothing is bent."""

import csv
import io
import warnings
from random import Random

import pandas as pd
import pytest

from wordpath import CorpusError
from wordpath._formats.csv_rows import Source
from wordpath._formats.table import Table
from wordpath._formats.word_lists import read_terms, read_words, words_in

PIECES = ["cat", "purr", "é", "7", " ", " ", '"', '""', ",", ";", "|", "\n", "\n\t", "# ", "'"]


def column(text, longest=10**6):
    lines = enumerate(text.split("\n"), 1)
    table = Table(Source("t", CorpusError), lines, [[["text"]]], spaces=False)
    for at in table.columns:
        rows = table.rows(prose=True, longest=longest)
        return [row.cells[at] for row in rows if len(row.cells) > at]
    return None


def saved(tmp_path, text, name):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("writer", ["pandas", csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_texts_that_pandas_and_csv_write_come_back_equal(separator, writer):
    equal = 0
    for seed in range(60):
        random = Random(seed)
        names = random.sample(["text", "id", "label"], 3)[: random.randint(1, 3)]
        names = names if "text" in names else [*names, "text"]
        texts = ["".join(["w", *random.choices(PIECES, k=random.randint(0, 8))]) for _ in range(6)]
        rows = [[text if name == "text" else "x" for name in names] for text in texts]
        if writer == "pandas":
            text = pd.DataFrame(rows, columns=names).to_csv(sep=separator, index=seed % 2 == 0)
        else:
            file = io.StringIO()
            options = {"delimiter": separator, "quoting": writer, "lineterminator": "\n"}
            csv.writer(file, **options).writerows([names, *rows])
            text = file.getvalue()
        with warnings.catch_warnings(action="error"):
            try:
                assert column(text) == texts, text
                equal += 1
            except (CorpusError, UserWarning) as refusal:
                assert separator in "\t|" and "quote" in str(refusal), text
    assert equal >= 55


@pytest.mark.filterwarnings("ignore:.*read as text")
def test_tabs_joined_with_no_rule_for_quotes_lose_no_row():
    for seed in range(300):
        random = Random(seed)
        texts = [random.choice(["w", '"w', 'w"', '"w" w', 'w "w', '"']) for _ in range(8)]
        rows = [f"{at}\t{text}\tpos\n" for at, text in enumerate(texts)]
        assert column("id\ttext\tlabel\n" + "".join(rows)) == texts


def test_two_stray_quotes_are_text_with_a_note_or_refused_by_line():
    rows = ['1\t"cats\tpos', *["2\tdogs\tneg"] * 4, '3\tfish"\tpos']
    with pytest.warns(UserWarning, match=r"quotes read as text.*\(line 2\)"):
        assert len(column("\n".join(["id\ttext\tlabel", *rows]))) == 6
    rows[2] = "2\tdogs"
    with pytest.raises(CorpusError, match="line 2: a quote opens here and closes in line 7"):
        column("\n".join(["id\ttext\tlabel", *rows]))


def test_a_quote_that_never_closes_costs_no_row_of_a_long_table():
    assert len(column('id\ttext\n1\t"cats\n' + "2\tdogs\n" * 3000, longest=500)) == 3001
    assert column('text\tlabel\n"cats\tpos"\n') == ['"cats']


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("id\ttext\n1\tIt reads images, text, and video\n", ["It reads images, text, and video"]),
        (
            'type,text\ntext,"Hi, Ann, how\nare you"\nimage,a cat\n',
            ["Hi, Ann, how\nare you", "a cat"],
        ),
        ("text\nimages, text, video\na cat\n", ["images, text, video", "a cat"]),
        ("Reviews, 2024\nid,text\n1,a cat\n", ["a cat"]),
        ("Text\n\nid,Text\n1,a cat\n", ["a cat"]),
        ("sep=;\nid;text\n;\n1;a, b\nid;text\n2;c\n", ["a, b", "c"]),
        ("id,type,body\n1,text,first words\n2,text,second words\n", None),
        ("type,body\ntext,first words\n", None),
        ("id\tbody\n1\tIt reads images, text, and video\n", None),
        ('type,body\nmail,"Hi\ntext\nAnn"\n', None),
        ("1,text,first words\n", None),
        ("body\nfirst words\ntext\nmore words\n", None),
        ("Details,,Values\nid,text,stars\n1,a cat,5\n", ["a cat"]),
    ],
)
def test_the_header_is_the_first_row_that_names_the_column_and_never_data(text, texts):
    assert column(text) == texts


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "# My terms, one a line\nnode.js\ni/o  # input\n.NET\nc++\nC#\n"),
        ("t.txt", "node.js, i/o;.NET\tc++\nC#"),
        ("t.csv", "Term\nnode.js\ni/o\n.NET\nc++\nC#\n"),
        ("t.csv", ",0\n0,node.js\n1,i/o\n2,.NET\n3,c++\n4,C#\n"),
        ("t.txt", "node.js\t9\ni/o\t8\n.NET\t7\nc++\t7\nC#\t1\n"),
        ("t.csv", 'Glossary\nkind;term\na;node.js\n"b\nb";i/o\nc;.NET\nd;c++\ne;C#\n'),
    ],
)
def test_terms_stay_as_typed_without_comments_headers_or_other_columns(tmp_path, name, text):
    assert read_terms(saved(tmp_path, text, name)) == ["node.js", "i/o", ".NET", "c++", "C#"]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "text",
    [
        "#\n#Stop words, one per line\ncat\ndog\n\npiano\n",
        " | A list.\n |\ncat | subject, or object\ndog     | object\n | us | both\npiano\n",
        "cat\ndog # a pet\npiano #no pet\n",
        "cat, dog, piano",
        '\ufeff"cat";"dog";\r\n\r\npiano\r\n',
        "Keyword,Volume\ncat,90\ndog,80\npiano,7\n",
        "Suchwort;Anzahl\ncat;90\ndog;80\npiano;7\nTotal;177\n",
        "My words\n\nKind,Keyword,Volume\npet,cat,90\npet,dog,80\n,piano,7\nTotal,,177\n",
        "Details,Values\nword,count\ncat,90\ndog,80\npiano,7\n",
        'term,definition\ncat,"a pet\nthat purrs\nand\nnaps"\ndog,"a\npet"\npiano,no pet\n',
        "```text\ncat\ndog\npiano\n```\n",
        "| word | count |\n|---|---|\n| cat | 9 |\n| dog | 8 |\n| piano | 7 |\n",
    ],
)
def test_every_option_reads_a_list_alike(tmp_path, text):
    path, words = saved(tmp_path, text, "list.txt"), ["cat", "dog", "piano"]
    assert read_words(path) == read_terms(path) == words_in(text.lstrip("\ufeff"), "--x") == words
    assert read_words(path, count=3) == words


@pytest.mark.filterwarnings("ignore:.*the word's count")
def test_odd_entries_stay_and_counts_go(tmp_path):
    words = ["word", "#", "#tag", ",", ";)", "|", '"', "1,000", "C#", "apollo 11", "Total"]
    assert read_words(saved(tmp_path, "\n".join(words), "list.txt")) == words
    assert words_in('"Washington, D.C."; "a # b", 5" disk', "--x") == [
        "Washington, D.C.",
        "a # b",
        '5" disk',
    ]
    assert words_in("apollo 11\nwindows 10", "--x") == ["apollo 11", "windows 10"]
    assert words_in("a 9\nb 8\nc 8\nd 2\ne 1", "--x") == [*"abcde"]


def test_a_list_of_terms_may_not_be_empty(tmp_path):
    with pytest.raises(CorpusError, match="holds no terms"):
        read_terms(saved(tmp_path, "# None yet\n ;\n", "terms.csv"))


@pytest.mark.filterwarnings("ignore:.*is read")
@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "text", ["the\nof\nword\nand", "the\nof, word\nand", "word,9\nthe,8\nof,7\nand,1"]
)
def test_no_word_of_a_list_is_taken_for_a_title_or_a_header(tmp_path, name, text):
    assert sorted(read_words(saved(tmp_path, text, name))) == ["and", "of", "the", "word"]
