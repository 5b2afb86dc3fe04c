"""The HTTP API."""

from wordpath_service.app import create_app
from wordpath_service.catalog import Catalog, FileCatalog
from wordpath_service.neo4j_catalog import Neo4jCatalog
from wordpath_service.settings import ServiceSettings

__all__ = ["Catalog", "FileCatalog", "Neo4jCatalog", "ServiceSettings", "create_app"]
