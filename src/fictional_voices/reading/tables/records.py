"""Formats that name their own columns: Parquet and JSON Lines."""

import json
from contextlib import suppress
from pathlib import Path

import polars as pl
import polars.selectors as cs

from fictional_voices.errors import VoicesError
from fictional_voices.reading.source import UNPACKED_LIMIT, check_size, read_bytes, read_text
from fictional_voices.reading.tables.cells import (
    Row,
    cell_text,
    check_cells,
    column_key,
    frame_rows,
)


def read_parquet(path: Path) -> list[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    data, unpacked = read_bytes(path), f"{path}, unpacked"
    try:
        table = pl.scan_parquet(data)
        check_cells(path, table.select(pl.len()).collect().item(), len(table.collect_schema()))
        with suppress(pa.ArrowNotImplementedError):  # a type that only polars knows
            about = pq.read_metadata(pa.BufferReader(data))
            pages = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
            check_size(unpacked, pages, UNPACKED_LIMIT)
        frame = table.with_columns((cs.categorical() | cs.enum()).cast(pl.String)).collect()
    except (pl.exceptions.PolarsError, pa.ArrowException, OSError):
        raise VoicesError(f"{path}: not a readable Parquet file") from None
    # A repeated text is stored once, so the pages do not show its full size.
    sizes = frame.select(
        cs.by_dtype(pl.String, pl.Binary).cast(pl.Binary).bin.size().cast(pl.Int64).sum()
    )
    check_size(unpacked, sum(size.item() for size in sizes), UNPACKED_LIMIT)
    return [(0, frame.columns), *frame_rows(frame)]


def read_json_lines(path: Path) -> list[Row]:
    records = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            # Numbers stay as written: chapter 1.10 is not 1.1.
            record = json.loads(line, parse_float=str, parse_int=str, parse_constant=lambda _: None)
            records[number] = {column_key(key): value for key, value in record.items()}
        except (ValueError, AttributeError, RecursionError):
            raise VoicesError(f"{path}, line {number}: not a JSON object") from None
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    check_cells(path, len(records), len(keys))
    return [(0, keys), *((n, [cell_text(r.get(key)) for key in keys]) for n, r in records.items())]
