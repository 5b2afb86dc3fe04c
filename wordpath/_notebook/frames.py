"""Results as pandas data frames. pandas is not a dependency, so it is imported when asked for."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from wordpath._relations import RELATIONS
from wordpath.errors import MissingDependencyError

if TYPE_CHECKING:
    from pandas import DataFrame

    from wordpath.graph import Graph


def of_rows(kind: type, rows: Iterable[Any]) -> "DataFrame":
    """A column for each field of the dataclass `kind`, even if there are no rows."""
    return frame([*map(asdict, rows)], [each.name for each in fields(kind)])


def of_edges(graph: "Graph") -> "DataFrame":
    names = np.array([*graph, None], object)
    tails, heads, lengths = graph.edges()
    relations = np.array(RELATIONS, object)[graph.reasons.labels.relations]
    columns = {"a": names[tails], "b": names[heads], "length": lengths, "relation": relations}
    return frame(columns, list(columns))


def frame(data: Any, columns: list[str]) -> "DataFrame":
    if find_spec("pandas") is None:
        raise MissingDependencyError("A data frame needs pandas. Run `pip install pandas`.")
    from pandas import DataFrame

    return DataFrame(data, columns=columns)
