"""A WN-LMF wordnet, nltk's WordNet, or a glossary."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from wordpath.errors import CorpusError, MissingDependencyError
from wordpath.internal.arrays import DOWNLOAD_COMMAND, MAX_WORD_LENGTH
from wordpath.internal.formats import (
    READ_ERRORS,
    Columns,
    Source,
    inner_suffix,
    numbered_lines,
    reason,
    unpacked,
)
from wordpath.internal.support import require_training_extra
from wordpath_trainer._dictionary.entries import Dictionary, Entry, Link, LinkKind, Synset
from wordpath_trainer.settings import FilePath

_GLOSSARY = Columns(
    ("term", "definition"),
    layouts=[
        (
            ["term", "word", "headword", "phrase", "keyword", "name", "abbreviation", "acronym"],
            ["definition", "meaning", "description", "gloss", "explanation"],
        )
    ],
    prose=True,
)
_LONGEST_ROW = 100_000
# WN-LMF's names. Each link is listed in both directions, so one of the two is enough.
_LMF_LINKS: dict[str, LinkKind] = {
    **dict.fromkeys(("hypernym", "instance_hypernym"), "kind_of"),
    "holo_part": "part_of",
    "antonym": "opposite",
    **dict.fromkeys(("derivation", "pertainym", "participle"), "derived"),
    **dict.fromkeys(("similar", "also", "attribute", "entails", "causes"), "similar"),
    **dict.fromkeys(("holo_substance", "holo_member", "domain_topic"), "similar"),
}
_LMF_INVERSES = {"hyponym": "hypernym", "mero_part": "holo_part"}
# The same, as nltk's methods.
_NLTK_LINKS: dict[LinkKind, str] = {
    "kind_of": "hypernyms instance_hypernyms",
    "part_of": "part_holonyms",
    "similar": "similar_tos also_sees attributes entailments causes verb_groups "
    "substance_holonyms member_holonyms topic_domains",
}
_NLTK_WORD_LINKS: dict[LinkKind, str] = {
    "opposite": "antonyms",
    "derived": "derivationally_related_forms pertainyms",
}


def read_dictionary(source: FilePath) -> Dictionary:
    if source == "wordnet":
        return _of_nltk()
    path = Path(source)
    try:
        with path.open("rb") as raw:
            is_xml = unpacked(path, raw).read(100).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
        found = _of_lmf(path) if is_xml or inner_suffix(path) == ".xml" else _of_glossary(path)
    except READ_ERRORS as error:
        raise CorpusError(f"Cannot read the dictionary {path}: {reason(error)}.") from error
    if not found.entries:
        raise CorpusError(f"The dictionary {path} defines no word.")
    return found


def _of_glossary(path: Path) -> Dictionary:
    """A term may have several rows, one for each of its senses."""
    source, synsets = Source(path, CorpusError), list[Synset]()
    senses = defaultdict[str, list[int]](list)
    for line, cells in _GLOSSARY.read(source, numbered_lines(path, CorpusError, _LONGEST_ROW)):
        term, definition = (" ".join(cell.split()) for cell in cells)
        if len(term) > MAX_WORD_LENGTH:
            raise source.error(line, f"its term is over {MAX_WORD_LENGTH:,} characters")
        if all(synsets[at].definition != definition for at in senses[term]):
            senses[term].append(len(synsets))
            synsets.append(Synset([term], "", definition, []))
    entries = [Entry(term, own, []) for term, own in senses.items()]
    return Dictionary(path.name, entries, synsets, is_glossary=True)


def _of_lmf(path: Path) -> Dictionary:
    lexicons = _lexicons(path)
    listed = [synset for lexicon in lexicons for synset in lexicon.get("synsets", ())]
    numbers = {synset["id"]: at for at, synset in enumerate(listed)}
    synsets = [
        Synset(
            [],
            synset.get("partOfSpeech", "").replace("s", "a"),
            "; ".join(each["text"] for each in synset.get("definitions", ())),
            [each["text"] for each in synset.get("examples", ())],
        )
        for synset in listed
    ]
    # From the id of a synset or a sense to its synset, and to a sense's headword.
    ends: dict[str, tuple[int, str | None]] = {id: (at, None) for id, at in numbers.items()}
    entries, linked = [], [*listed]
    for entry in (entry for lexicon in lexicons for entry in lexicon.get("entries", ())):
        senses = [sense for sense in entry.get("senses", ()) if sense.get("synset") in numbers]
        if senses and (word := entry.get("lemma", {}).get("writtenForm", "").strip()):
            forms = [
                form["writtenForm"] for form in entry.get("forms", ()) if "writtenForm" in form
            ]
            entries.append(Entry(word, [numbers[sense["synset"]] for sense in senses], forms))
            ends |= {sense["id"]: (numbers[sense["synset"]], word) for sense in senses}
            linked += senses
            for at in entries[-1].synsets:
                synsets[at].headwords.append(word)
    links = []
    for each in linked:
        for relation in each.get("relations", ()):
            name, pair = relation["relType"], (each["id"], relation["target"])
            if name in _LMF_INVERSES:
                name, pair = _LMF_INVERSES[name], pair[::-1]
            if name in _LMF_LINKS and pair[0] in ends and pair[1] in ends:
                (source, a), (target, b) = ends[pair[0]], ends[pair[1]]
                links.append(Link(_LMF_LINKS[name], source, target, (a, b) if a and b else None))
    name = lexicons[0]["label"] if lexicons else path.name
    return Dictionary(name, entries, synsets, list(dict.fromkeys(links)))


def _lexicons(path: Path) -> list[Any]:
    require_training_extra("A wordnet", "wn")
    from wn import lmf

    # wn reads only plain files. Its database, in the user's home, is not touched.
    with tempfile.TemporaryDirectory() as folder:
        with path.open("rb") as raw, (plain := Path(folder, "wordnet.xml")).open("wb") as copy:
            shutil.copyfileobj(unpacked(path, raw), copy)
        try:
            return lmf.load(plain, progress_handler=None)["lexicons"]
        except (lmf.LMFError, AssertionError, LookupError, ValueError) as error:
            fault = error.__cause__ or str(error) or "a required attribute is missing"
            raise CorpusError(f"{path} is not a wordnet in WN-LMF: {fault}.") from error


def _of_nltk() -> Dictionary:
    from nltk.corpus import wordnet

    try:
        listed = list(wordnet.all_synsets())
    except LookupError as error:
        raise MissingDependencyError(f"WordNet is missing. Run `{DOWNLOAD_COMMAND}`.") from error
    numbers = {synset: at for at, synset in enumerate(listed)}

    def spelt(lemma: Any) -> str:
        return str(lemma.name().replace("_", " "))

    synsets, links, own = [], [], defaultdict[tuple[str, str], set[int]](set)
    for at, synset in enumerate(listed):
        part, lemmas = synset.pos().replace("s", "a"), synset.lemmas()
        synsets.append(Synset([*map(spelt, lemmas)], part, synset.definition(), synset.examples()))
        for kind, methods in _NLTK_LINKS.items():
            targets = (each for name in methods.split() for each in getattr(synset, name)())
            links += [Link(kind, at, target) for target in sorted(numbers[t] for t in targets)]
        for lemma in lemmas:
            own[spelt(lemma), part].add(at)
            for kind, methods in _NLTK_WORD_LINKS.items():
                others = (each for name in methods.split() for each in getattr(lemma, name)())
                found = ((numbers[each.synset()], spelt(each)) for each in others)
                links += [Link(kind, at, to, (spelt(lemma), word)) for to, word in sorted(found)]
    entries = []
    for (word, part), its in own.items():
        in_order = (numbers[synset] for synset in wordnet.synsets(word.replace(" ", "_"), part))
        entries.append(
            Entry(word, [*dict.fromkeys([*filter(its.__contains__, in_order), *its])], [])
        )
    return Dictionary(f"WordNet {wordnet.get_version()}", entries, synsets, links)
