"""The little of WordNet that annotation needs, read straight from the files that nltk downloads.

nltk's reader builds objects for every lemma and pointer, which takes most of a minute for a large
graph. The tests hold this one to its answers.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import nltk
from nltk.corpus.reader import WordNetCorpusReader

from wordpath import MissingDependencyError
from wordpath.internal.arrays import DOWNLOAD_COMMAND

# With the final slash, nltk also finds a folder inside the zip file that its downloader leaves.
FOLDER = "corpora/wordnet/"
# WordNet's letter for each of its parts of speech, and how its files name that part.
_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# The digits of sense keys. 5 is an adjective that hangs on another.
_KEY_LETTERS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_HYPERNYM_POINTERS = ("@", "@i")


class Synset(NamedTuple):
    """One sense of some nouns. It is known by its offset, and `above` holds its hypernyms'."""

    lemmas: list[str]
    above: list[str]
    definition: str


class WordNet:
    def __init__(self) -> None:
        self._folder = nltk.data.find(FOLDER)
        self._index = {part: self._records(f"index.{name}") for part, name in _FILES.items()}
        self._irregular = {part: self._records(f"{name}.exc") for part, name in _FILES.items()}
        self._nouns = self._records("data.noun")
        self._synsets: dict[str, Synset] = {}
        self._depths: dict[str, int | None] = {}
        # How often WordNet's tagged texts use a lemma in each sense, by the sense's number.
        self._uses: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for key, rest in self._records("cntlist.rev").items():
            lemma, place = key.split("%")
            number, count = map(int, rest.split())
            self._uses[lemma, _KEY_LETTERS[place[0]]][number] += count

    def lemmas(self, word: str, part: str) -> list[str]:
        """The dictionary forms that a word may have: "axes" -> ["ax", "axis"]."""
        word = word.lower()
        if " " in word:
            # The token rule splits "t-shirt" as it does "ice cream".
            joined, hyphenated = word.replace(" ", "_"), word.replace(" ", "-")
            return self.lemmas(joined, part) or self.lemmas(hyphenated, part)
        if word in self._irregular[part]:
            stems = self._irregular[part][word].split()
        else:
            endings = WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[part]
            stems = [word[: -len(old)] + new for old, new in endings if word.endswith(old)]
        return [form for form in dict.fromkeys([word, *stems]) if form in self._index[part]]

    def offsets(self, lemma: str, part: str = "n") -> list[str]:
        """The lemma's senses, the commonest first."""
        fields = self._index[part][lemma].split()
        return fields[-int(fields[1]) :]

    def uses(self, lemma: str, part: str) -> Counter[int]:
        return self._uses.get((lemma, part)) or Counter()

    def synset(self, offset: str) -> Synset:
        if offset not in self._synsets:
            record, _, gloss = self._nouns[offset].partition("|")
            fields = record.split()
            end = 3 + 2 * int(fields[2], 16)
            pointers = range(end + 1, len(fields), 4)
            above = [fields[at + 1] for at in pointers if fields[at] in _HYPERNYM_POINTERS]
            # Quoted examples follow the definition.
            definition = gloss.partition('; "')[0].strip()
            self._synsets[offset] = Synset(fields[3:end:2], above, definition)
        return self._synsets[offset]

    def name(self, offset: str) -> str:
        """As nltk names it: "cat.n.01"."""
        lemma = self.synset(offset).lemmas[0].lower()
        return f"{lemma}.n.{self.offsets(lemma).index(offset) + 1:02}"

    def depth(self, offset: str) -> int:
        """The fewest steps up to the root."""
        if offset not in self._depths:
            self._depths[offset] = None
            self._depths[offset] = 1 + min(map(self.depth, self.synset(offset).above), default=-1)
        depth = self._depths[offset]
        if depth is None:
            raise MissingDependencyError(
                f"This WordNet's hypernyms form a cycle at {self.name(offset)}. "
                f"Run `{DOWNLOAD_COMMAND}` for WordNet 3.0."
            )
        return depth

    def _records(self, file: str) -> dict[str, str]:
        """Each line by its first field. The licence's lines start with a space."""
        with self._folder.join(file).open() as stream:
            lines = (line.partition(" ") for line in stream.read().decode().splitlines())
        return {key: rest for key, _, rest in lines if key}
