"""The memory that reading and counting use unless they are told otherwise."""

from typing import Final

DEFAULT_MEMORY: Final = 2 * 10**9
