"""How the service is run. The command fills these in from its options and the environment."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from wordpath import ArgumentError

# docker-compose.yml waits a little longer than this.
_MAX_SHUTDOWN_SECONDS = 300
_API_KEY = re.compile(r"[!-~]([ -~]*[!-~])?")


@dataclass(frozen=True)
class ServiceSettings:
    """How the service is run.

    Attributes:
        api_key: If set, queries must send it.
        cors_origins: Sites whose pages may call the service.
        browser_url: Where the explorer's links find Neo4j Browser, if not on this machine. Graphs
            from files get links only if it is given.
        max_waiting: How many slow requests of one kind may wait. One more gets 503.
        shutdown_seconds: How long `wordpath serve` goes on answering its requests after SIGTERM.
    """

    api_key: str | None = field(default=None, repr=False)
    cors_origins: tuple[str, ...] = ()
    browser_url: str | None = None
    max_waiting: int = 64
    shutdown_seconds: float = 25

    def __post_init__(self) -> None:
        if self.api_key is not None and not _API_KEY.fullmatch(self.api_key):
            raise ArgumentError(
                "WORDPATH_API_KEY must be printable ASCII, with no space at its ends."
            )
        if not self.max_waiting >= 0:
            raise ArgumentError(f"max_waiting must be 0 or more, not {self.max_waiting}.")
        if not 0 <= self.shutdown_seconds <= _MAX_SHUTDOWN_SECONDS:
            raise ArgumentError(
                f"shutdown_seconds must be from 0 to {_MAX_SHUTDOWN_SECONDS}, "
                f"not {self.shutdown_seconds:g}."
            )
        if self.browser_url is not None:
            _origin(self.browser_url, "The address of Neo4j Browser")
        origins = tuple(o if o == "*" else _origin(o, "A CORS origin") for o in self.cors_origins)
        object.__setattr__(self, "cors_origins", origins)


def _origin(url: str, what: str) -> str:
    try:
        parts = urlsplit(url.lower())
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise ArgumentError(f"{what} must be like https://example.org, not {url!r}.")
