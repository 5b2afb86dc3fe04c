"""Reaching Neo4j. The driver's exceptions stop here."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
)

from neo4j import Driver, GraphDatabase, ManagedTransaction, Session
from wordpath.errors import StoreError, StoreLoginError, StoreUnavailableError

_CONNECT_SECONDS = 5.0
_NO_ADDRESS = (
    "WORDPATH_NEO4J_URI is not a Neo4j address such as bolt://localhost:7687. "
    "The user and password go in WORDPATH_NEO4J_USER and WORDPATH_NEO4J_PASSWORD."
)


@dataclass(frozen=True)
class Neo4jSettings:
    """Where Neo4j is, and how to log in.

    Attributes:
        uri: Such as `bolt://localhost:7687`.
        user: The user's name.
        password: The user's password.
        database: The database that holds the graphs. If it is not given, the user's home database
            is used, which is `neo4j` on most servers.
    """

    uri: str
    user: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None

    @classmethod
    def from_environment(cls) -> "Neo4jSettings | None":
        """Read `WORDPATH_NEO4J_URI`, `_USER`, `_PASSWORD` and `_DATABASE`. None without a URI.

        Examples:
            >>> with Store(wordpath.store.Neo4jSettings.from_environment()) as store:
            ...     store.settings.user
            'neo4j'
        """
        given = {
            name: value
            for name in ("uri", "user", "password", "database")
            if (value := os.environ.get(f"WORDPATH_NEO4J_{name.upper()}"))
        }
        return cls(**given) if "uri" in given else None


def open_driver(settings: Neo4jSettings) -> Driver:
    # The driver would take Browser's http:// address for its preview of an HTTP API. Messages
    # quote the address, so one with a password in it goes no further.
    if not settings.uri.lower().startswith(("bolt", "neo4j")) or "@" in settings.uri:
        raise StoreError(_NO_ADDRESS)
    try:
        return GraphDatabase.driver(
            settings.uri,
            auth=(settings.user, settings.password),
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=2 * _CONNECT_SECONDS,
            max_transaction_retry_time=_CONNECT_SECONDS,
            # A connection that outlived a restart of the server is replaced before it is used.
            liveness_check_timeout=1.0,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise StoreError(_NO_ADDRESS) from error


@contextmanager
def open_session(driver: Driver, settings: Neo4jSettings) -> Iterator[Session]:
    try:
        with driver.session(database=settings.database) as session:
            try:
                # Transactions retry and log each try; this fails at once, with the cause.
                session.run("RETURN 1").consume()
            except ValueError as error:  # The driver parses the host and port only now.
                raise StoreError(_NO_ADDRESS) from error
            yield session
    except (DriverError, DatabaseUnavailable) as error:
        cause = _first_cause(error)
        message = f"Cannot reach Neo4j at {settings.uri} (WORDPATH_NEO4J_URI): {_line(cause)}"
        # Where only one side speaks TLS the other hangs up, and the driver cannot say why.
        if isinstance(cause, ConnectionResetError | ssl.SSLEOFError) or "handshake" in message:
            message += ". The address needs +s if the server uses TLS, and only then."
        raise StoreUnavailableError(message) from error
    except Neo4jError as error:
        message = _line(error.message)
        if isinstance(error, AuthError) or str(error.code).endswith("AuthenticationRateLimit"):
            raise StoreLoginError(
                f"Neo4j at {settings.uri} refused the password of user {settings.user!r} "
                f"(WORDPATH_NEO4J_USER and WORDPATH_NEO4J_PASSWORD): {message}"
            ) from error
        if str(error.code).endswith("DatabaseNotFound") and settings.database:
            # The server's own words are "Graph not found", which would mislead here.
            message = f"there is no database named {settings.database!r} (WORDPATH_NEO4J_DATABASE)."
        raise StoreError(f"Neo4j at {settings.uri} reported: {message}") from error


def run(where: ManagedTransaction | Session, query: Any, parameters: dict[str, Any]) -> list[Any]:
    """Run a statement to its end, and return its first column."""
    result = where.run(query, parameters)
    values = [record[0] for record in result]
    result.consume()
    return values


def _line(message: object) -> str:
    return " ".join(str(message).split()).rstrip(".")


def _first_cause(error: BaseException) -> BaseException:
    """The errors that follow it may say only that connecting failed."""
    if isinstance(error, BaseExceptionGroup):
        return _first_cause(error.exceptions[0])
    earlier = error.__cause__ or error.__context__
    return _first_cause(earlier) if earlier and str(earlier) else error
