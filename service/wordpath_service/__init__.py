"""The HTTP API."""

from wordpath_service._app import create_app
from wordpath_service._catalog import Catalog, FileCatalog
from wordpath_service._neo4j_catalog import Neo4jCatalog
from wordpath_service._settings import ServiceSettings

__all__ = ["Catalog", "FileCatalog", "Neo4jCatalog", "ServiceSettings", "create_app"]
