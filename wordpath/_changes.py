"""What `wordpath.changes` returns."""

from dataclasses import dataclass

from wordpath._formats.reasons import Quote


@dataclass(frozen=True)
class Usage:
    """How one text uses a word.

    Attributes:
        count: How often the text has it.
        contexts: Words that it meets more here than in the other text.
        quote: A sentence that shows this use, or None if no whole, short sentence has the word.
    """

    count: int
    contexts: list[str]
    quote: Quote | None


@dataclass(frozen=True)
class ChangedUse:
    """A word that two texts use differently.

    Attributes:
        word: The word.
        change: How much farther apart its two uses are than after resampling. It is above 0.
        before: Its use in the first text.
        after: Its use in the second.
    """

    word: str
    change: float
    before: Usage
    after: Usage


@dataclass(frozen=True)
class CorpusChanges:
    """How two texts differ in their use of words.

    Attributes:
        changed: The words that changed beyond chance, the greatest change first.
        compared_words: How many words both texts use enough to be tested.
    """

    changed: list[ChangedUse]
    compared_words: int
