"""The explorer's views as Cypher for Neo4j Browser. The guide and docs/neo4j.md show the same."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from wordpath import ArgumentError

ViewName = Literal["neighbors", "relations", "kinds", "path", "core", "cluster", "level", "words"]


class View(NamedTuple):
    title: str
    example: tuple[str, ...]
    body: str


_SHORTEST_EDGES_AMONG = """WITH collect(w) AS words
UNWIND words AS w
CALL (w, words) {{
  OPTIONAL MATCH (w)-[edge:NEAR]-(other) WHERE other IN words
  RETURN edge ORDER BY edge.cost LIMIT {}
}}
RETURN DISTINCT coalesce(startNode(edge), w) AS word, edge, endNode(edge) AS other"""
VIEWS: dict[ViewName, View] = {
    "neighbors": View(
        "A word's nearest neighbours",
        ("cat",),
        """MATCH (w:Word {build: g.current, name: $0})-[edge:NEAR]-(other)
RETURN w, edge, other ORDER BY edge.cost LIMIT 15""",
    ),
    "relations": View(
        "A word's three nearest words in each relation",
        ("car",),
        """MATCH path = (:Word {build: g.current, name: $0})-[edge:!NEAR]-(:Word)
WITH path, edge ORDER BY edge.cost
RETURN type(edge) AS relation, collect(path)[..3] AS paths""",
    ),
    "kinds": View(
        "The nearest of a word's common kinds",
        ("bird",),
        """MATCH (w:Word {build: g.current, name: $0})<-[edge:KIND_OF]-(kind)
WITH w, edge, kind ORDER BY kind.id LIMIT 50
RETURN w, edge, kind ORDER BY edge.cost LIMIT 12""",
    ),
    "path": View(
        "The shortest path and its cost, by APOC",
        ("tiger", "zoo"),
        """MATCH (a:Word {build: g.current, name: $0}), (b:Word {build: g.current, name: $1})
CALL apoc.algo.dijkstra(a, b, 'NEAR', 'cost') YIELD path, weight
RETURN path, weight""",
    ),
    "core": View(
        "The commonest words of the main core, each with its two shortest edges",
        (),
        """MATCH (w:Word {build: g.current}) WHERE w.id >= 0
WITH g, max(w.core) AS k
MATCH (w:Word {build: g.current}) WHERE w.id >= 0 AND w.core = k
WITH w ORDER BY w.id LIMIT 16
"""
        + _SHORTEST_EDGES_AMONG.format(2),
    ),
    "cluster": View(
        "A word, and the part of its cluster around it",
        ("piano",),
        """MATCH (one:Word {build: g.current, name: $0})
MATCH path = (one)-[:NEAR*0..2]-(w) WHERE all(x IN nodes(path) WHERE x.cluster = one.cluster)
WITH w, min(reduce(cost = 0, edge IN relationships(path) | cost + edge.cost)) AS distance
ORDER BY distance LIMIT 16
"""
        + _SHORTEST_EDGES_AMONG.format(2),
    ),
    "level": View(
        "Common nouns of a level that hang from one word of the level above",
        (),
        """MATCH (w:Word {build: g.current}) WHERE w.id >= 0 AND w.level = $level
WITH w ORDER BY w.id LIMIT 200
OPTIONAL MATCH (w)-[edge:NEAR]-(above) WHERE above.level = w.level - 1
WITH above, collect([w, edge]) AS below ORDER BY size(below) DESC, above.id LIMIT 1
UNWIND below AS pair
RETURN pair[0] AS w, pair[1] AS edge, above ORDER BY w.id LIMIT 15""",
    ),
    "words": View(
        "Up to 25 words, each with its three shortest edges to the others",
        ("king", "queen", "prince", "princess"),
        "MATCH (w:Word {build: g.current}) WHERE w.name IN $words[..25]\n"
        + _SHORTEST_EDGES_AMONG.format(3),
    ),
}


def query(view: ViewName, graph: str, words: Sequence[str], level: int = 1) -> str:
    wanted = len(VIEWS[view].example)
    if not (words if view == "words" else len(words) == wanted):
        raise ArgumentError(f"The view {view} takes {'some' if view == 'words' else wanted} words.")
    values = {str(at): _literal(word) for at, word in enumerate(words)}
    values |= {"words": f"[{', '.join(values.values())}]", "level": str(level)}
    body = re.sub(r"\$(\w+)", lambda name: values[name[1]], VIEWS[view].body)
    return f"MATCH (g:Graph {{name: {_literal(graph)}}})\n{body}"


def browser_link(browser_url: str, cypher: str) -> str:
    """It fills Browser's editor, and runs nothing."""
    arguments = urlencode({"cmd": "edit", "arg": cypher}, quote_via=quote)
    return f"{browser_url}{'&' if '?' in browser_url else '?'}{arguments}"


def _literal(text: str) -> str:
    """A link can carry no parameters, so words go in as text that cannot end its quotes."""

    def escape(mark: re.Match[str]) -> str:
        if mark[0] == "\\":
            # Cypher reads \u before it reads strings, so the string is parted after a backslash.
            return "\\\\' + '"
        # Browser cuts a link at & and #, and splits statements at semicolons.
        return "\\'" if mark[0] == "'" else f"\\u{ord(mark[0]):04x}"

    return "'" + re.sub(r"[\x00-\x1f\\'&#%+;=/]", escape, text) + "'"
