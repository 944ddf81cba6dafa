"""Query and target sets.

A query is some quotes of one speaker. Its targets are the quotes of every eligible
speaker outside one run of chapters, `skip_first` to `skip_last`, that holds the query.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

from fictional_voices.storage.files import write_parquet


@dataclass(frozen=True)
class Sets:
    queries: pl.DataFrame  # work, n, speaker, role, chapter, quote_ids, skip_first, skip_last, ...
    targets: pl.DataFrame  # work, quote_id, shard_row, speaker, chapter: all who can be targets

    def write(self, folder: Path) -> None:
        write_parquet(folder / "queries.parquet", self.queries)
        write_parquet(folder / "targets.parquet", self.targets)

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(*(pl.read_parquet(folder / f"{n}.parquet") for n in ("queries", "targets")))
