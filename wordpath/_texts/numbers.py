"""Numbers in a text, and one spelling for each value."""

import re
from decimal import Decimal

from wordpath._languages import UNSPACED

_LETTER = rf"[^\W_{UNSPACED}]"
# Its one group is a whole number, date, time, version or range. A unit after it is another token.
PATTERN = rf"""(?x)(?<!{_LETTER})(
    (?:(?<![\w)\]%-])[-+\u2212\u2013]\p{{Sc}}?)?
    (?:\p{{L}}+(?=\d+\.\d)|(?<![\w.])\.)?\d+
    (?:(?:[.,:/]|%?[-\u2013])\d+)*
    (?:[eE][-+]?\d+(?!{_LETTER}))?
    (?:(?:st|nd|rd|th|(?<=0)'?s)(?!{_LETTER}))?
)"""

# The languages of graphs that write 2.5. The others write 2,5, and 1.000 for a thousand.
_WITH_DECIMAL_POINT = (
    None,
    *"und en ar bn ga he hi ja km ko ms my ne sw ta te th tl ur zh".split(),
)
_DECIMAL = re.compile(r"([1-9]\d{0,2}(?:,\d\d\d?)*,\d{3}|[1-9]\d*|0?)(?:[.,](\d+))?")
_AMOUNT = re.compile(r"-?\d{1,15}(?:\.\d{1,9})?")
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"""
_VALUES = [*range(20), *range(20, 100, 10)]
_RANKS = dict(zip(_ORDINALS.split(), _VALUES, strict=True))
_WORDS = dict(zip(_SMALL.split(), _VALUES, strict=True)) | _RANKS
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES["trillion"] = 10**12
FIRST_WORDS = {*_WORDS, *_SCALES, "minus"}
# What follows a number and is part of it.
_ENDINGS = {("%",): "%", ("percent",): "%", ("per", "cent"): "%", ("am",): "am", ("pm",): "pm"}
VERSION_WORDS = ("version", "v", "release", "section")


def value(number: str, language: str | None) -> str:
    """What is no quantity, such as a date, a version or "007", stays as it is."""
    number = re.sub(r"\d", lambda digit: str(int(digit[0])), number.lower().lstrip("+"))
    number = re.sub("[\u2212\u2013]", "-", re.sub("%|'", "", number))
    return "-".join(_quantity(part, language) for part in number.split("-")).removeprefix("v")


def read(keys: list[str], start: int, is_english: bool) -> tuple[str, int]:
    """The value of the number that starts at a token, and where it stops: at `start` if none does.
    Digits must have been through `value`."""
    is_negative = is_english and keys[start] == "minus" and start + 1 < len(keys)
    first = start + is_negative
    found, stop = _in_words(keys, first) if is_english else ("", first)
    if stop == first:
        if not keys[first].lstrip("-")[:1].isdecimal():
            return "", start
        found, stop = keys[first], first + 1
    for words, ending in _ENDINGS.items():
        if tuple(keys[stop : stop + len(words)]) == words and (is_english or words == ("%",)):
            found, stop = found + ending, stop + len(words)
    return "-" * is_negative + found, stop


def _quantity(number: str, language: str | None) -> str:
    swapped = number.translate(str.maketrans(".,", ",."))
    found = _DECIMAL.fullmatch(number if language in _WITH_DECIMAL_POINT else swapped)
    if not (number and found):
        return number
    whole, fraction = found[1].replace(",", "") or "0", (found[2] or "").rstrip("0")
    return f"{whole}.{fraction}" if fraction else whole


def _in_words(keys: list[str], start: int) -> tuple[str, int]:
    """Such as "two hundred and five", "1.5 million" or "twenty-first". "one two" is two numbers."""
    if not (keys[start] in _WORDS or keys[start] in _SCALES or _AMOUNT.fullmatch(keys[start])):
        return "", start
    # `group` is what the next scale multiplies, and a next word must be worth less than `room`.
    total, group, room, last_scale, stop = Decimal(0), Decimal(0), 100, 10**15, start
    for at in range(start, len(keys)):
        key, scale = keys[at], _SCALES.get(keys[at], 0)
        if at == start and _AMOUNT.fullmatch(key):
            group, room = Decimal(key), 0
        elif _WORDS.get(key, room) < room and (at == start or key != "zero"):
            group, room = group + _WORDS[key], 10 if _WORDS[key] >= 20 else 0
            if key in _RANKS:
                return _ordinal(int(total + group)), at + 1
        elif scale == 100 and group < 100 and (group or at == start):
            group, room = (group or 1) * Decimal(scale), 100
        elif 100 < scale < last_scale and (group or at == start):
            total, group, room, last_scale = total + (group or 1) * scale, Decimal(0), 100, scale
        elif key == "and" and keys[at - 1] in _SCALES:
            continue
        else:
            break
        stop = at + 1
    if stop == start + 1 and _AMOUNT.fullmatch(keys[start]):
        return keys[start], stop
    return f"{(total + group).normalize():f}", stop


def _ordinal(rank: int) -> str:
    endings = {} if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{rank}{endings.get(rank % 10, 'th')}"
