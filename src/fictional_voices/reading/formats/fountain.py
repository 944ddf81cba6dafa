"""Read a screenplay in Fountain."""

import io
from pathlib import Path

import polars as pl

from fictional_voices.errors import VoicesError
from fictional_voices.reading.columns import Columns
from fictional_voices.reading.source import read_prose
from fictional_voices.reading.speeches import Scene, Speech, script_table


def read_fountain(path: Path, columns: Columns) -> list[pl.DataFrame]:
    from screenplain import types
    from screenplain.parsers.fountain import parse

    speeches, scene = [], Scene(0, "")
    for part in parse(io.StringIO(read_prose(path))):
        if isinstance(part, types.Slug):
            scene = Scene(scene.number + 1, str(part.line))
        both = (part.left, part.right) if isinstance(part, types.DualDialog) else (part,)
        for said in (said for said in both if isinstance(said, types.Dialog)):
            lines = [str(line) for is_direction, line in said.blocks if not is_direction]
            speeches.append(Speech(scene, str(said.character), lines))
    if not speeches:
        raise VoicesError(f"{path}: no dialogue; Fountain has a name in capitals above each speech")
    return [script_table(path.stem, path.stem, speeches)]
