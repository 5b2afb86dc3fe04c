"""Terms, languages and encodings in training, and the summary of what was read."""

import json
import sys

import pytest
from test_corpus import LINES, TEXT, lines_of, read, stages_of

import wordpath
from helpers import GENSIM_DATA, run_wordpath
from wordpath import ArgumentError, CorpusError, MissingDependencyError
from wordpath.tokens import TokenRule
from wordpath_trainer.settings import Settings

CHINESE = "我喜欢猫，猫喜欢鱼。\n狗喜欢肉，我喜欢狗。\n"


def test_terms_stay_as_typed():
    terms = ["node.js", "x86_64", "I/O", ".NET", "St. Louis", "node.js server", "AT&T", "50 %"]
    text = "Node.js on x86_64 (x86 64) i/o: .NET net.\nSt. Louis node.js server at&t 50 % 50"
    assert lines_of(read([text], terms=terms)) == [
        ["node.js", "on", "x86_64", "x86", "64", "i/o", ".net", "net"],
        ["st. louis", "node.js server", "at&t", "50 %", "50"],
    ]


def test_the_stored_rule_lists_only_the_terms_that_it_needs():
    text = ["ice cream in St. Louis with node.js"]
    assert stages_of(text, terms=["ice cream", "St. Louis", "with"]).rule == TokenRule()
    with pytest.warns(UserWarning, match=r"too rare.*'i/o'"):
        assert stages_of(text, terms=["node.js", "i/o"]).rule.terms == ("node.js",)


def test_a_term_keeps_its_possessive_and_its_characters_together():
    options = {"terms": ["Alzheimer's disease"], "strip_possessives": True}
    corpus = stages_of(["Alzheimer's disease bank's", ["Bank's"]], **options).corpus
    assert lines_of(corpus) == [["alzheimer's disease", "bank"], ["bank"]]
    corpus = stages_of(["我喜欢机器学习"], language="zh", terms=["机器学习"]).corpus
    assert corpus.words == ["我", "喜欢", "机器学习"]


@pytest.mark.parametrize(
    "text",
    [CHINESE, "私は猫が好きです。犬も好きです。", "ฉันชอบแมวมาก แมวชอบปลา"],
    ids=["zh", "ja", "th"],
)
@pytest.mark.parametrize("language", [None, "en"])
def test_text_without_spaces_is_refused_with_the_way_out(text, language):
    with pytest.raises(CorpusError, match="--language zh, ja or th"):
        stages_of([text], language=language)


def test_text_without_spaces_is_refused_before_it_is_all_read():
    def endless():
        while True:
            yield CHINESE * 100

    with pytest.raises(CorpusError, match="without spaces"):
        read(endless())


@pytest.mark.filterwarnings("error")
def test_a_few_foreign_words_and_segmented_text_need_no_option():
    assert "中华人民共和国" in read([TEXT * 10, "China is 中华人民共和国."]).words
    assert "喜欢" in read(["我 喜欢 猫 ， 猫 喜欢 中华人民共和国 的 鱼 和 肉"]).words


def test_a_part_without_spaces_is_noted():
    with pytest.warns(UserWarning, match=r"2\d% of the text is written without spaces"):
        read([TEXT * 2, CHINESE])


def test_a_missing_segmenter_is_named_before_reading(monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py", None)
    with pytest.raises(MissingDependencyError, match="`segment` extra"):
        wordpath.train("absent.txt", language="zh-TW")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_bad_byte_is_named_by_its_line(tmp_path, name, line_end):
    lines = ["text", *["naïve cats"] * 9000, "caf@ dogs", "birds"]
    (tmp_path / name).write_bytes(line_end.join(lines).encode().replace(b"@", b"\xe9"))
    with pytest.raises(CorpusError, match=r"at line 9002\. Give --encoding .* --lenient"):
        read(tmp_path / name)


def test_a_real_file_with_one_bad_byte_is_read_either_way():
    path = GENSIM_DATA / "lee.cor"
    expected = lines_of(read([path.read_text("latin-1")]))
    assert lines_of(stages_of(path, encoding="latin-1").corpus) == expected
    corpus = stages_of(path, lenient=True).corpus
    assert lines_of(corpus) == expected
    assert corpus.summary.skipped == {"bytes that are not UTF-8": 1}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "UTF8"])
def test_each_kind_of_file_is_read_in_its_encoding(tmp_path, encoding):
    files = {"a.txt": TEXT, "a.tsv": f"text\n{TEXT}"}
    files["a.jsonl"] = json.dumps({"text": TEXT}, ensure_ascii=False)
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding)
        assert lines_of(stages_of(tmp_path / name, encoding=encoding).corpus) == LINES


def test_a_wrong_encoding_is_refused(tmp_path):
    for name in ("klingon", "base64"):
        with pytest.raises(ArgumentError, match="one that Python knows"):
            Settings(encoding=name)
    (tmp_path / "a.txt").write_text(TEXT, "utf-16")
    with pytest.raises(CorpusError, match="--encoding utf-16"):
        stages_of(tmp_path / "a.txt", lenient=True)


@pytest.mark.filterwarnings("ignore:Records of")
def test_the_summary_accounts_for_every_token_even_from_the_cache(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.txt").write_text(f"a a a a the\nb b b c c d {'x' * 1001}")
    (folder / "b.jsonl").write_text('{"text": "a b"}\n{"id": 2}\n')
    (folder / ".hidden").write_text("e")
    settings = {"vocab": 2, "min_count": 2, "exclude": ["the"], "cache": tmp_path / "cache"}
    for _ in range(2):
        assert str(stages_of(folder, **settings).corpus.summary).splitlines() == [
            "Read 2 files, 3 records, 14 tokens. Kept 9 tokens of 2 words.",
            "Skipped hidden files: 1.",
            "Skipped records without 'text': 1.",
            "Skipped tokens of excluded words (--exclude): 1.",
            "Skipped tokens of over 1,000 characters: 1.",
            "Skipped tokens of words that occur under 2 times (--min-count): 1.",
            "Skipped tokens of words beyond the 2 commonest (--vocab): 2.",
        ]
    assert len([*(tmp_path / "cache").iterdir()]) == 1
    (folder / ".hidden").unlink()
    assert "hidden files" not in stages_of(folder, **settings).corpus.summary.skipped


def test_the_cache_serves_no_tokens_of_another_rule(tmp_path):
    (tmp_path / "a.txt").write_text("l'eau bank's a_b é n.js", "utf-8")
    options = [{}, {"language": "fr"}, {"strip_possessives": True}, {"token_pattern": "code"}]
    options += [{"encoding": "cp1252"}, {"terms": ["n.js"]}]
    found = [stages_of(tmp_path / "a.txt", cache=tmp_path, **each).corpus for each in options]
    assert len({tuple(corpus.words) for corpus in found}) == len(options)


@pytest.mark.slow
def test_the_command_takes_the_options_and_ends_with_the_summary(tmp_path):
    (tmp_path / "a.txt").write_text("Işık bank's a_b i/o c/d\nışık bank a_b i/o\n", "cp1254")
    (tmp_path / "terms.txt").write_text("i/o\nc/d\n")
    (tmp_path / "stop.txt").write_text("c/d\n")
    result = run_wordpath(
        *("train", tmp_path / "a.txt", "-o", tmp_path / "g.wpg", "--steps=0", "--language=tr"),
        *("--encoding=cp1254", "--token-pattern=code", "--strip-possessives"),
        *("--terms", tmp_path / "terms.txt", "--exclude", tmp_path / "stop.txt"),
    )
    assert result.stderr.splitlines()[-2:] == [
        "Read 1 file, 2 records, 9 tokens. Kept 8 tokens of 4 words.",
        "Skipped tokens of excluded words (--exclude): 1.",
    ]
    graph = wordpath.load(tmp_path / "g.wpg")
    assert graph.words == ["ışık", "bank", "a_b", "i/o"]
    assert [graph.index(word) for word in ("IŞIK", "Bank's", "A_B", "i o")] == [0, 1, 2, 3]
