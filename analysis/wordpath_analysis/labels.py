"""The word arrays that annotation adds to a graph. Stored graphs depend on these codes."""

POS_ARRAY = "pos"
PARTS_OF_SPEECH = (
    "other",
    "noun",
    "proper noun",
    "verb",
    "adjective",
    "adverb",
    "preposition",
    "function word",
    "number",
)

DEPTH_ARRAY = "wordnet_depth"
NOT_A_NOUN = -1

DOWNLOAD_COMMAND = "python -m nltk.downloader wordnet averaged_perceptron_tagger_eng"
