"""The few shapes that drawings are made of. Every text is escaped here, and nowhere else.

There is no script, style sheet or link, so a drawing shows in an untrusted or exported notebook.
Colours follow the page's own text colour, and so suit a dark theme too.
"""

import unicodedata
from collections.abc import Iterable
from html import escape

ACCENT, WARNING = "#3584e4", "#d9730d"
FONT_SIZE = 14
_LONGEST_LABEL = 28
# Of the font size. The page chooses the font, so this errs on the wide side.
_LETTER_WIDTH = 0.6

Point = tuple[float, float]


def label(word: str | None) -> str:
    if word is None:
        return "(zero node)"
    shown = "".join(each if each.isprintable() else " " for each in word[: _LONGEST_LABEL + 1])
    return shown if len(shown) <= _LONGEST_LABEL else shown[: _LONGEST_LABEL - 1] + "…"


def width_of(words: str, size: float = FONT_SIZE) -> float:
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in words)
    return (len(words) + wide) * size * _LETTER_WIDTH


def text(
    at: Point,
    words: str,
    anchor: str = "middle",
    size: float = FONT_SIZE,
    colour: str = "currentColor",
    opacity: float = 1,
) -> str:
    return (
        f'<text x="{at[0]:.0f}" y="{at[1]:.0f}" text-anchor="{anchor}" font-size="{size}" '
        f'dominant-baseline="central" fill="{colour}" opacity="{opacity}">{escape(words)}</text>'
    )


def line(start: Point, end: Point, width: float = 1.5, opacity: float = 1, tip: str = "") -> str:
    return (
        f'<line x1="{start[0]:.0f}" y1="{start[1]:.0f}" x2="{end[0]:.0f}" y2="{end[1]:.0f}" '
        f'stroke="{ACCENT}" stroke-width="{width:.1f}" stroke-linecap="round" '
        f'opacity="{opacity:.2f}"><title>{escape(tip)}</title></line>'
    )


def dot(at: Point) -> str:
    return f'<circle cx="{at[0]:.0f}" cy="{at[1]:.0f}" r="4" fill="{ACCENT}"/>'


def figure(caption: str, shapes: Iterable[str] = (), size: Point | None = None) -> str:
    """Without a size, the caption alone."""
    picture = ""
    if size:
        picture = (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(caption)}" '
            f'width="{size[0]:.0f}" height="{size[1]:.0f}">{"".join(shapes)}</svg>'
        )
    # These two classes keep Jupyter from reading "$5 or $6" as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="font-family:sans-serif;overflow-x:auto">'
        f'<div style="margin:4px 0;white-space:pre-line">{escape(caption)}</div>{picture}</div>'
    )
