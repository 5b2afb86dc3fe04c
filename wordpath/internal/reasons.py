"""What a graph knows of its edges: their relations, quotes and senses."""

from wordpath._formats.reasons import (
    Labels,
    Meaning,
    Quote,
    Reasons,
    labels_part,
    quotes_part,
    senses_part,
)
from wordpath._lookup import english
from wordpath._relations import INVERSES, NAMERS, RELATIONS, Namer, Relation, inverted
