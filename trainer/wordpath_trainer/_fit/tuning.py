"""What differs between fitting the trainer's own teacher, and vectors that a user gave."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """The defaults are for the trainer's own teacher."""

    # Pruning spares the edges to so many of each word's nearest, if there is room.
    pinned: int
    # The cosine of unrelated words, which then counts as 0.
    floor: float = 0
    # A word in a crowded region has high cosines with everything there; they are scaled down.
    crowding_penalty: float = 1.3
    # Left free, a learned length bends to the many paths over it. That spoils the order of a word's
    # neighbours, and with it the analogies.
    regularisation: float = 1

    # The rest are for pruning by coverage.
    # Only so many of a word's nearest, and of its nearest commoner words, are to be covered.
    targets: int | None = None
    # A word may be joined to at least so many of its nearest, and of its nearest commoner words.
    candidates: int = 40
    # The power of a word's importance by which its pairs count. At 0, rare words get as many edges.
    importance_power: float = 1
    # Makes long edges longer still, so that a weak edge is no short cut past two strong ones.
    stretch: float = 0
    # Scales the tolls at an edge's ends, which also reorder each word's nearest words.
    toll_share: float = 1
    # For the logarithm of each end's degree.
    degree_toll: float = 0.12
    # Makes up for the stretch, so that similarities keep their usual size.
    scale: float = 1


# A dictionary puts rare words where they belong, so the graph can keep closer to its teacher.
WITH_DICTIONARY = Tuning(
    pinned=1, crowding_penalty=0, importance_power=0.45, stretch=1.5, degree_toll=0.03, scale=0.44
)
