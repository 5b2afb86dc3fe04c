"""What an edge can be. Stored graphs depend on the order of these names."""

from typing import Literal, get_args

import numpy as np

from wordpath._numeric.compiled import Array

# A relation reads from the first word to the second: sparrow kind_of bird, bird has_kind sparrow.
Relation = Literal[
    "related",
    "form",
    "synonym",
    "opposite",
    "kind_of",
    "has_kind",
    "part_of",
    "has_part",
    "sibling",
]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
# What gave a relation its name.
Namer = Literal["dictionary", "text", "spelling", "review"]
NAMERS: tuple[Namer | None, ...] = (None, *get_args(Namer))

_PAIRS: dict[Relation, Relation] = {"kind_of": "has_kind", "part_of": "has_part"}
INVERSES = {name: name for name in RELATIONS} | _PAIRS | {b: a for a, b in _PAIRS.items()}


def inverted(codes: Array) -> Array:
    """Positions in RELATIONS, as they read from the second word to the first."""
    found: Array = np.array([RELATIONS.index(INVERSES[name]) for name in RELATIONS], "u1")[codes]
    return found
