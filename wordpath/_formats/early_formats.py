"""Graph files of formats 1 and 2, whose evidence and glosses lie beside them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from safetensors.numpy import load

from wordpath._contents import Contents
from wordpath._formats.evidence import Evidence
from wordpath._formats.glosses import Glosses
from wordpath._formats.graph_parts import Stored, tails_of
from wordpath._query.percentile import Chance

VERSIONS = (1, 2)
_KINDS: dict[str, type[Evidence | Glosses]] = {".contexts": Evidence, ".glosses": Glosses}


def decode(data: bytes, header: Any) -> Stored:
    tensors = load(data)
    contents = Contents.from_header(
        header,
        words=tuple(json.loads(tensors["words"].tobytes())),
        counts=tensors["counts"],
        tails=tails_of(tensors["degrees"], len(tensors["heads"])),
        heads=tensors["heads"],
        weights=tensors["weights"],
        word_arrays={name: tensors[f"word.{name}"] for name in header["word_arrays"]},
        edge_arrays={name: tensors[f"edge.{name}"] for name in header["edge_arrays"]},
    )
    if "chance" not in header:
        return Stored(contents)
    distances, pairs = tensors["chance.distances"], tensors["chance.pairs"]
    sample = distances.astype("<f8").tobytes() + pairs.astype("<i8").tobytes()
    if hashlib.sha256(contents.checksum.encode() + sample).hexdigest() != header["chance"]:
        raise ValueError("the checksum of its sample of distances does not match")
    return Stored(contents, chance=Chance.of_tally(distances, pairs))


def with_side_files(stored: Stored, path: Path) -> Stored:
    """Evidence that is not the graph's own is passed on too, so that `evidence` can say so."""
    found = [*map(_read, side_files(path))]
    if len({*map(type, found)}) < len(found):
        found.sort(key=lambda side: not side.belongs_to(stored.contents))
    return stored._replace(
        contexts=next((side for side in found if isinstance(side, Evidence)), None),
        glosses=next((side for side in found if isinstance(side, Glosses)), None),
    )


def side_files(path: Path) -> list[Path]:
    """If the path is a link, they may lie beside the link or beside the file."""
    names = (path, path.resolve()) if path.is_symlink() else (path,)
    candidates = (Path(f"{name}{suffix}") for name in names for suffix in _KINDS)
    return [side for side in candidates if side.is_file()]


def belongs_to(side_file: Path, contents: Contents) -> bool:
    return _read(side_file).belongs_to(contents)


def _read(side_file: Path) -> Evidence | Glosses:
    return _KINDS[side_file.suffix](side_file.read_bytes())
