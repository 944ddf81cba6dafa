"""A table's column names, where they are not the usual ones."""

from collections.abc import Sequence
from typing import Self

from fictional_voices.settings import Section


class Columns(Section):
    speaker: str | None = None
    text: str | None = None
    chapter: tuple[str, ...] = ()
    work: str | None = None

    @classmethod
    def given(
        cls,
        speaker: str | None,
        text: str | None,
        chapter: str | Sequence[str] | None,
        work: str | None,
    ) -> Self:
        """As a command or a call gives them: no chapter column, one, or several."""
        chapters = (chapter,) if isinstance(chapter, str) else tuple(chapter or ())
        return cls(speaker=speaker, text=text, chapter=chapters, work=work)
