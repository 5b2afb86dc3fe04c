"""The little English that a graph's edges cannot teach, or that a small graph has too few to."""

from collections.abc import Sequence

INFLECTIONS = (
    *(("", ending) for ending in ("s", "es", "d", "ed", "ing", "'s", "ly")),
    *(("y", ending) for ending in ("ies", "ied")),
    ("e", "ing"),
)
PREFIXES = ("un", "re", "non", "pre")
NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "anti", "not")
NEGATING_ENDINGS = ("less", "lessly", "lessness", "n't")
# In a text, these deny their word. "antivirus" denies nothing.
DENYING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis")
# Words that start so are near what follows their prefix, and do not deny it.
FALSE_NEGATIONS = tuple(
    """countless discharg disguis immigra impriso impuls incoming infam inflamm inflow inhabit input
    intend invaluabl invest irradia priceless regardless uncover unfold unless unravel""".split()
)
# No term starts or ends with one of these.
FUNCTION_WORDS = frozenset(
    """a an the this that these those each every any some all both either neither no not such other
    another more most many much several few same own i me my we us our you your he him his she her
    it its they them their there here who whom whose which what when where whether why how and or
    but nor if unless because although though while whereas so than then thus hence however
    therefore otherwise instead rather also only just very too already always never often usually
    of in on at to for with from by as into onto about between among against without within during
    via per upon until since after before through am is are was were be been being has have had
    having do does did can cannot could may might must shall should will would don't doesn't didn't
    isn't aren't can't won't it's""".split()
)
TITLES = ("mr", "mrs", "ms", "dr", "prof", "st", "mt", "vs")
CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}
# Each is among the commonest words of another language, and is rare in English.
FOREIGN_WORDS = frozenset(
    """der und ist nicht das le les est une et el que una los il che della het een och og att ja
    się nie je na bir ve yang dan și és và""".split()
)
_BRITISH = (("our", "or"), ("ise", "ize"), ("isi", "izi"), ("isa", "iza"), ("tre", "ter"))

# Forms that are as often another word, such as "left", "saw", "ground" and "rose", are left out.
_IRREGULAR = """
arise arose arisen, awake awoke awoken, bad worse worst, be am is are was were been being,
bear borne, beat beaten, become became, begin began begun, bend bent, bite bitten, bleed bled,
blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt,
buy bought, catch caught, choose chose chosen, cling clung, come came, creep crept, deal dealt,
dig dug, do does did done, draw drew drawn, dream dreamt, drink drank, drive drove driven,
eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
fling flung, fly flew flown, forbid forbade forbidden, forget forgot forgotten,
forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, go goes went gone,
good better best, grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held,
keep kept, kneel knelt, know knew known, lay laid, lead led, leap leapt, learn learnt, lend lent,
lose lost, make made, mean meant, meet met, pay paid, ride rode ridden, ring rang, rise risen,
run ran, say said, see seen, seek sought, sell sold, send sent, shake shook shaken, shine shone,
shoot shot, show shown, shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, sleep slept,
slide slid, speak spoke spoken, speed sped, spend spent, spin spun, spring sprang sprung,
stand stood, steal stole stolen, stick stuck, sting stung, strike struck, strive strove,
swear swore sworn, sweep swept, swim swam swum, swing swung, take took taken, teach taught,
tear tore torn, tell told, think thought, throw threw thrown, understand understood,
wake woke woken, wear wore worn, weave wove woven, weep wept, win won,
withdraw withdrew withdrawn, write wrote written"""
_NOUNS = """
analysis analyses, bacterium bacteria, calf calves, child children, crisis crises,
criterion criteria, foot feet, fungus fungi, goose geese, half halves, index indices, knife knives,
loaf loaves, louse lice, man men, matrix matrices, mouse mice, nucleus nuclei, ox oxen,
phenomenon phenomena, shelf shelves, thief thieves, tooth teeth, vertex vertices, wife wives,
wolf wolves, woman women
"""
_FAMILIES = [family.split() for family in f"{_IRREGULAR},{_NOUNS}".split(",")]
BASE_FORMS = {form: family[0] for family in _FAMILIES for form in family}
IRREGULAR_PLURALS = frozenset(family.split()[1] for family in _NOUNS.split(","))
# So many of the commonest words tell the language.
COMMONEST = 50


def is_english(language: str | None, words: Sequence[str]) -> bool:
    """Words of no named language are English, unless the first and commonest say otherwise."""
    if language is not None:
        return language == "en"
    common = [word.lower() for word in words[:COMMONEST]]
    is_latin = 2 * sum(map(str.isascii, common)) > len(common)
    return "the" in common[:10] or (is_latin and FOREIGN_WORDS.isdisjoint(common))


def american_spellings(word: str) -> list[str]:
    """The first letters are left alone, so that "four" does not become "for"."""
    start, rest = word[:3], word[3:]
    return [start + rest.replace(british, other) for british, other in _BRITISH if british in rest]


def lemmas(word: str) -> list[str]:
    """The word, and each that it would be an inflection of, real or not."""
    found = [word, BASE_FORMS.get(word, word)]
    for plain, ending in INFLECTIONS:
        if word.endswith(ending) and len(base := word.removesuffix(ending) + plain) > 2:
            found.append(base)
            if ending in ("ed", "ing") and base[-1] == base[-2]:
                found.append(base[:-1])
    return [*dict.fromkeys(found)]
