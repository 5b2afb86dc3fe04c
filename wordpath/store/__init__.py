"""Named graphs in Neo4j. The layout is in docs/formats.md."""

from wordpath.store._connection import Neo4jSettings
from wordpath.store._publishing import check_name
from wordpath.store._store import Store

__all__ = ["Neo4jSettings", "Store", "check_name"]
