"""What is said in SubRip and WebVTT subtitles. A sentence that spans cues is one record."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from wordpath.errors import CorpusError
from wordpath.internal.support import first_line
from wordpath_trainer._text.document import Document
from wordpath_trainer._text.formats.sentences import ends_sentence, joined

_VOICE = re.compile(r"<v[ .][^<>]*>")
_BREAK = re.compile(r"(?i)<br ?/?>|\\N")
_TAG = re.compile(r"<rt>[^<]*|</?[a-zA-Z][^<>\n]*>|<\d[\d:.]*>|\{\\[^{}]*\}")
_SOUND = regex.compile(r"\[[^\[\]]*\]|\(\p{Lu}[\p{Lu} ,'-]{2,}\)|(?m:^[- ]*\([^()]*\) *$)")
_TURN = re.compile(r"(?:[-–—]+(?!\d)|>>+)\s*")
_NAME = regex.compile(r"(\p{Lu}[\w.'’-]*(?: [\p{Lu}\d#][\w.'’-]*){0,2}) ?:(?:\s+|$)")
_SECONDS_OF_A_PAUSE, _SECONDS_OF_A_FLASH = 3, 0.1


class _Cue(NamedTuple):
    start: float
    end: float
    text: str


def subrip(document: Document) -> Iterator[str]:
    import srt

    try:
        cues = [*srt.parse(document.whole().replace("\ufeff", "").strip() + "\n\n")]
    except (srt.SRTParseError, ValueError, OverflowError) as error:
        found = getattr(error, "unmatched_content", str(error)).strip()
        raise CorpusError(f"{document.name} is not valid SubRip at {found[:60]!r}.") from error
    timed = [_Cue(cue.start.total_seconds(), cue.end.total_seconds(), cue.content) for cue in cues]
    return _sentences(timed, document.skipped)


def webvtt(document: Document) -> Iterator[str]:
    from webvtt import errors, from_string

    # A line of spaces is taken for an empty one, unless it opens a cue, as it does on YouTube.
    text = re.sub(r"(?m)(-->.*\n) +\n|^[ \t]+$", r"\1", document.whole().lstrip())
    try:
        cues = from_string(text).captions
    except (errors.MalformedFileError, errors.MalformedCaptionError) as error:
        raise CorpusError(f"{document.name} is not valid WebVTT: {first_line(error)}.") from error
    if (lost := len(re.findall(r"(?m)^\d.*-->", text)) - len(cues)) > 0:
        document.skipped["subtitles whose times are malformed"] += lost
    timed = [_Cue(_seconds(cue.start), _seconds(cue.end), cue.raw_text) for cue in cues]
    return _sentences(timed, document.skipped)


def _seconds(time: str) -> float:
    hours, minutes, seconds = map(float, time.split(":"))
    return 3600 * hours + 60 * minutes + seconds


def _sentences(cues: list[_Cue], skipped: Counter[str]) -> Iterator[str]:
    lines = [*_lines(cues, skipped)]
    names = Counter(name[1] for _, line in lines if (name := _NAME.match(line)))
    sentence: list[str] = []
    for is_new_turn, line in lines:
        name = _NAME.match(line)
        if name and (name[1].isupper() or names[name[1]] > 1):
            skipped["speakers' names in subtitles"] += 1
            is_new_turn, line = True, line[name.end() :]
        if sentence and (is_new_turn or ends_sentence(sentence[-1])):
            yield joined(sentence)
            sentence = []
        if line:
            sentence.append(line)
    if sentence:
        yield joined(sentence)


def _lines(cues: Iterable[_Cue], skipped: Counter[str]) -> Iterator[tuple[bool, str]]:
    """Each line without its markup, and whether a pause or another speaker comes before it."""
    shown, shown_until, voice = list[str](), 0.0, ""
    for start, end, text in cues:
        is_new_turn = start - shown_until > _SECONDS_OF_A_PAUSE
        text, sounds = _SOUND.subn(" ", _BREAK.sub("\n", text))
        if sounds:
            skipped["descriptions of sounds in subtitles"] += sounds
        before, shown = shown, []
        for marked in text.split("\n"):
            if speaker := _VOICE.search(marked):
                is_new_turn, voice = is_new_turn or speaker[0] != voice, speaker[0]
            if not (line := html.unescape(_TAG.sub("", _VOICE.sub(" ", marked))).strip()):
                continue
            # Live captions scroll: a cue starts with the line that the one before ended with.
            is_scrolled = not shown and before[-1:] == [line] and start <= shown_until
            shown.append(line)
            if is_scrolled and ("\n" in text.strip() or end - start < _SECONDS_OF_A_FLASH):
                skipped["lines that scrolling subtitles repeat"] += 1
                continue
            turn = _TURN.match(line)
            yield is_new_turn or bool(turn), line[turn.end() :] if turn else line
            is_new_turn = False
        shown_until = end
