"""Write docs/api.md and docs/commands.md."""

from pathlib import Path

import api_reference
import command_reference

PAGES = {"docs/api.md": api_reference.page, "docs/commands.md": command_reference.page}
_NOTICE = "<!-- Written by scripts/reference.py. Change the source, and run `make reference`. -->"


def text_of(page: str) -> str:
    return f"{_NOTICE}\n\n{PAGES[page]()}\n"


if __name__ == "__main__":
    for page in PAGES:
        path = Path(__file__).resolve().parent.parent / page
        path.write_text(text_of(page), encoding="utf-8", newline="\n")
