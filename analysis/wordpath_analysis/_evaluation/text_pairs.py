"""Files of sentence pairs with a rating each, as the STS tasks have."""

from pathlib import Path
from statistics import mean, median

from wordpath._formats.csv_table import PROSE_SEPARATORS, Source
from wordpath._formats.decimals import counts_up
from wordpath._formats.table_files import Table, open_table, read_lines, usual
from wordpath.errors import BenchmarkError
from wordpath_analysis._evaluation.pairs import PairSet, rated_pairs

_RATING_NAMES = "score similarity similarity_score relatedness_score rating gold label".split()
_LAYOUTS = [
    (
        [f"{stem}1", f"{stem}a", f"first{stem}"],
        [f"{stem}2", f"{stem}b", f"second{stem}"],
        _RATING_NAMES,
    )
    for stem in ("sentence", "text", "sent", "question", "document", "s", "")
]
_LONGEST_PHRASE = 4
_NAME_THEM = "Name the columns sentence1, sentence2 and score"


def read_text_pairs(path: Path) -> PairSet:
    lines, source = read_lines(path), Source(path, BenchmarkError)
    table = open_table(lines, source, _LAYOUTS, 3, separators=PROSE_SEPARATORS, prose=True)
    # The few rated rows may all come late.
    rows = list(table.rows)
    if not rows:
        raise BenchmarkError(f"{path} has no row of two sentences and a rating.")
    columns = table.columns or _unnamed_columns(table._replace(sample=rows))
    # STS-B's own files name a source after some rows, but they have tabs.
    is_ragged = table.separator == "\t"
    return rated_pairs(table._replace(columns=columns, rows=iter(rows)), "sentences", is_ragged)


def holds_sentences(test: PairSet) -> bool:
    return median(len(text.split()) for pair in test.pairs for text in pair) > _LONGEST_PHRASE


def _unnamed_columns(table: Table) -> list[int]:
    """The two columns of the longest texts, and the one of numbers that are no ids."""
    width = usual(len(row.cells) for row in table.sample)  # With ratings that are mostly empty.
    name, columns = table.source.name, [table.column(at) for at in range(width)]
    numeric = [at for at in range(width) if table.holds_numbers(at)]
    lengths = {at: mean(map(len, columns[at])) for at in range(width) if at not in numeric}
    texts = sorted(lengths, key=lengths.__getitem__, reverse=True)
    if len(texts) < 2 or (len(texts) > 2 and 2 * lengths[texts[2]] > lengths[texts[1]]):
        raise BenchmarkError(f"{name} needs just two columns of sentences. {_NAME_THEM}.")
    if len(numeric) > 1:
        numeric = [at for at in numeric if not counts_up(columns[at])]
    if len(numeric) > 1:
        numeric = [at for at in numeric if not all(map(str.isdecimal, columns[at]))]
    if len(numeric) != 1:
        raise BenchmarkError(f"{name} needs just one column of ratings. {_NAME_THEM}.")
    return [*sorted(texts[:2]), *numeric]
