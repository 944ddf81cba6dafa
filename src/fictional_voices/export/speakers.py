"""`speakers/`: a text file a character, a quote a line."""

import re
from itertools import count
from pathlib import Path

from fictional_voices.export.spoken_book import SpokenBook
from fictional_voices.storage.files import write_text


def write_speakers(spoken: SpokenBook, folder: Path) -> None:
    said: dict[str, list[str]] = {name: [] for name in spoken.people}
    for line in spoken.lines:
        said.get(line.speaker, []).append(f"{line.text}\n")
    taken, work = set[str](), _plain(Path(spoken.name).stem)
    for name, lines in said.items():
        stems = (_plain(name) + f"-{n}" * (n > 1) for n in count(1))
        stem = next(stem for stem in stems if stem.casefold() not in taken)
        taken.add(stem.casefold())
        # stylo takes what precedes the underscore for the class of a text.
        write_text(folder / "speakers" / f"{stem}_{work}.txt", "".join(lines))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).strip("-")[:30] or "unnamed"
