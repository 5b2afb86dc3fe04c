"""Messages, progress, optional packages and languages."""

from wordpath._dependencies import (
    require,
    require_encoders,
    require_torch,
    require_trainer,
    require_training_extra,
)
from wordpath._languages import UNSPACED, is_segmented, require_segmenter, without_possessives
from wordpath._progress import NullProgress
from wordpath._wording import counted, first_line, some_of
