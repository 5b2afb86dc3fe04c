"""What a dictionary holds, whichever kind of file it came from."""

import hashlib
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# "similar" is any other tie of meaning, and "derived" joins words of one family.
LinkKind = Literal["kind_of", "part_of", "opposite", "similar", "derived"]
_MOST_THAT_JOIN = 10_000


class Synset(NamedTuple):
    """One meaning. `part` is WordNet's letter for its part of speech, or "" if it is not known."""

    headwords: list[str]
    part: str
    definition: str
    examples: list[str]


class Link(NamedTuple):
    """From one synset to another. With `words`, it holds for only one headword of each."""

    kind: LinkKind
    source: int
    target: int
    words: tuple[str, str] | None = None


class Entry(NamedTuple):
    """A headword in one part of speech, with its irregular forms. The commonest synset is first."""

    headword: str
    synsets: list[int]
    forms: list[str]


@dataclass(frozen=True)
class Dictionary:
    """A glossary is about its user's own words, and is believed over the text and encoders."""

    name: str
    entries: list[Entry]
    synsets: list[Synset]
    links: list[Link] = field(default_factory=list)
    is_glossary: bool = False

    @property
    def joins_whole(self) -> bool:
        """Whether all its headwords join a vocabulary. A general wordnet's would swamp the text."""
        return self.is_glossary or len(self.entries) <= _MOST_THAT_JOIN

    def headwords(self) -> list[str]:
        return list(dict.fromkeys(entry.headword for entry in self.entries))

    def digest(self) -> str:
        return hashlib.sha256(ascii([self.entries, self.synsets, self.links]).encode()).hexdigest()

    def info(self) -> dict[str, str]:
        """What a graph records of it."""
        return {
            "dictionary": self.name,
            "dictionary_kind": "glossary" if self.is_glossary else "wordnet",
        }
