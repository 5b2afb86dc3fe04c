"""What a graph holds, and the arithmetic on its arrays."""

from wordpath._annotations import (
    DOWNLOAD_COMMAND,
    PARTS_OF_SPEECH,
    POS_ARRAY,
    PartOfSpeech,
    is_foreign,
    require_english,
)
from wordpath._contents import (
    ABBREVIATIONS_INFO,
    DEFAULT_STEP,
    ENCODERS_INFO,
    MISSPELLINGS_INFO,
    ORDERED_INFO,
    TEXT_COUNTS_ARRAY,
    TREE_INFO,
    quantize,
)
from wordpath._formats.evidence import Evidence
from wordpath._formats.glosses import DIGEST_KEY, Glosses
from wordpath._limits import MAX_WEIGHT, MAX_WORD_LENGTH, MAX_WORDS
from wordpath._numeric import poincare, rounding
from wordpath._numeric.compiled import Array, float_kernel, kernel
from wordpath._numeric.knn import (
    NOBODY,
    Nearest,
    cut_at,
    in_order,
    offer_to_columns,
    offer_to_row,
    offer_to_rows,
)
from wordpath._numeric.poincare import along_geodesic
from wordpath._numeric.stopping import stopped_by
from wordpath._numeric.threads import available_cores
from wordpath._query.add_word import with_more
from wordpath._query.knn_arcs import BACKWARD, FORWARD, KnnArcs, has_knn_arcs, knn_arcs
from wordpath._query.landmarks import landmark_vectors
