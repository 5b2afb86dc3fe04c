"""WordNet's definitions of a graph's nouns. See docs/formats.md."""

import bz2
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wordpath._contents import TREE_INFO, Contents

# The key, in a graph's tree of synsets, of the SHA-256 of the glosses that belong to it.
DIGEST_KEY = "glosses"
# All of WordNet's nouns, and a number for each word of the largest graph, take less.
_MOST_BYTES = 2**27

# A synset's name and its definition.
Gloss = tuple[str, str]


@dataclass(frozen=True)
class Glosses:
    """Packed JSON, unpacked when first used. Old pickles name this class and its `data`."""

    data: bytes

    @classmethod
    def of(cls, glosses: Sequence[Gloss | None]) -> "Glosses":
        """From one for each word."""
        numbers = {gloss: at for at, gloss in enumerate(dict.fromkeys([None, *glosses]))}
        table = {"synsets": list(numbers), "words": [numbers[gloss] for gloss in glosses]}
        return cls(bz2.compress(json.dumps(table, separators=(",", ":")).encode()))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def belongs_to(self, contents: Contents) -> bool:
        tree = contents.info.get(TREE_INFO)
        return isinstance(tree, dict) and tree.get(DIGEST_KEY) == self.digest

    def of_word(self, position: int) -> Gloss | None:
        return self._by_word[position] if position < len(self._by_word) else None

    @cached_property
    def _by_word(self) -> list[Gloss | None]:
        try:
            table = json.loads(bz2.BZ2Decompressor().decompress(self.data, _MOST_BYTES))
            synsets = [each and (str(each[0]), str(each[1])) for each in table["synsets"]]
            return [synsets[number] for number in table["words"]]
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return []
