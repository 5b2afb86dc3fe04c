"""One column of a Parquet file, a few rows at a time."""

from collections.abc import Iterator
from typing import Any

from wordpath.errors import CorpusError
from wordpath.internal.support import first_line
from wordpath_trainer._text.document import Document, Passage
from wordpath_trainer._text.formats.fields import Field, NotTextError, below, no_such_field

_MOST_ROWS, _BUFFER = 256, 2**20


def texts(document: Document) -> Iterator[Passage]:
    import pyarrow.parquet

    field = Field(document)
    try:
        with document.on_disk() as data:
            # Without a buffer, a whole group of rows is held, and one group may be all the file.
            file = pyarrow.parquet.ParquetFile(data, buffer_size=_BUFFER, pre_buffer=False)
            for_each_row = (field.texts(row, document.field) for row in _rows(file, document))
            yield from field.checked(text for found in for_each_row for text in found)
    except NotTextError as error:
        raise CorpusError(f"{document.name}: {error}") from None
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise CorpusError(
            f"Cannot read {document.name} as Parquet: {first_line(error)}."
        ) from error


def _rows(file: Any, document: Document) -> Iterator[dict[str, Any]]:
    names, metadata = file.schema_arrow.names, file.metadata
    if document.field is None:
        columns = [column.name for column in file.schema_arrow if "string" in str(column.type)]
    else:
        columns = [name for name in names if below(name, document.field) is not None]
    if not columns and document.field:
        raise no_such_field(document, names)
    size = sum(metadata.row_group(at).total_byte_size for at in range(metadata.num_row_groups))
    rows = min(_MOST_ROWS, 1 + document.longest // 4 * metadata.num_rows // (size + 1))
    batches = map(_with_strings, file.iter_batches(rows, columns=columns, use_threads=False))
    found = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
    for number, row in enumerate(found, 1):
        document.place = f"row {number}"
        yield row


def _with_strings(batch: Any) -> Any:
    """Hive and Impala store a text as bytes, without saying that it is one."""
    import pyarrow

    columns = [c.cast(pyarrow.string()) if c.type == pyarrow.binary() else c for c in batch.columns]
    return pyarrow.record_batch(columns, batch.schema.names)
