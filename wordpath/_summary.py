"""What a training run read, and what it left out."""

from collections import Counter
from dataclasses import dataclass, field

from wordpath._wording import counted, some_of


@dataclass
class TextSummary:
    """What training read. `print` shows it as the command does.

    Attributes:
        files: The files that were read. Standard input is one.
        records: Lines of text, paragraphs, rows, the texts of a field, articles, and items of a
            Python iterable.
        tokens: The tokens in those. A phrase is one.
        kept_tokens: The tokens whose words are in the vocabulary.
        words: The size of the vocabulary.
        skipped: From what was left out, and why, to how much of it there was.
        unread_files: From each kind of file that is not read to those of a folder that were left
            out for that.

    Examples:
        >>> _ = wordpath.train(["a b a b c"], min_count=2, steps=0, on_read=print)
        Read 1 record, 5 tokens. Kept 4 tokens of 2 words.
        Skipped tokens of words that occur under 2 times (--min-count): 1.
    """

    files: int = 0
    records: int = 0
    tokens: int = 0
    kept_tokens: int = 0
    words: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    unread_files: dict[str, list[str]] = field(default_factory=dict)

    def __str__(self) -> str:
        files = f"{counted(self.files, 'file')}, " if self.files else ""
        read = (
            f"Read {files}{counted(self.records, 'record')}, {counted(self.tokens, 'token')}. "
            f"Kept {counted(self.kept_tokens, 'token')} of {counted(self.words, 'word')}."
        )
        skipped = [f"Skipped {what}: {count:,}." for what, count in self.skipped.items() if count]
        skipped += [
            f"Skipped each file that is {kind}: {some_of(names)}."
            for kind, names in self.unread_files.items()
        ]
        return "\n".join([read, *(skipped or ["Nothing was skipped."])])
