"""`wordpath index` and `wordpath search`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from wordpath import CorpusError, TextIndex, load
from wordpath.internal.formats import locate, read_texts
from wordpath.internal.queries import one_line, query_of
from wordpath_cli._shared.declaring import CountOption, GraphOption
from wordpath_cli._shared.options import Json, check_output
from wordpath_cli._shared.results import print_result

_MATCHES_SHOWN = 4
_CHARACTERS_SHOWN = 100


def index(
    file: Annotated[
        Path,
        Argument(help="A .csv or .tsv file with the columns id and text, or a text on each line."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The index file to write.")],
    graph: GraphOption = "english",
) -> None:
    """Read texts once, so that each search of them is quick."""
    check_output(output, file, locate(graph))
    if not (texts := read_texts(file)):
        raise CorpusError(f"{file} holds no texts.")
    TextIndex(load(graph), texts).save(output)
    print(f"Wrote {output}. Texts: {len(texts):,}.")


def search(
    file: Annotated[Path, Argument(help="An index. Give the graph that it was made with.")],
    query: Annotated[str, Argument(help="The text to compare the others with.")],
    k: CountOption = 10,
    graph: GraphOption = "english",
    as_json: Json = False,
) -> None:
    """The texts of an index that are most like QUERY, with the words that matched."""
    found = query_of(TextIndex.search)(TextIndex.open(file, load(graph)), query, k)
    print_result(found, as_json, _a_line_for_each)


def _a_line_for_each(reply: dict[str, Any]) -> None:
    for hit in reply["hits"]:
        pairs = [a if a == b else f"{a} → {b}" for a, b in hit["matches"].items()]
        hit["id"], text = one_line(str(hit["id"])), one_line(hit["text"])
        hit["matches"] = pairs[:_MATCHES_SHOWN]
        hit["text"] = text[:_CHARACTERS_SHOWN] + "…" * (len(text) > _CHARACTERS_SHOWN)
