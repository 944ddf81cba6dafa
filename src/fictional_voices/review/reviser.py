"""Keeps the model's guesses and the folder's tables abreast of the edits.

An answer is followed at once by a quick revision of the lines around it. When the user pauses,
the model reads the whole book as `voices attribute` does, and the tables are written.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Protocol, TypeVar

from fictional_voices.attribution.attributor import Attribution
from fictional_voices.corrections.folder import OvertakenError
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Book
from fictional_voices.review.desk import Desk, quick_guesses

_LOOK_EVERY, _PAUSE, _RETRY_AFTER = 0.5, 2, 5  # seconds
T = TypeVar("T")


class Jobs(Protocol):
    """The slow work on a book's folder."""

    @property
    def out(self) -> Path: ...
    @property
    def book(self) -> Book: ...
    def tables_are_edited(self) -> bool: ...
    def revise(self) -> Attribution: ...
    def export(self, form: str) -> list[str]: ...
    def report(self) -> bytes: ...


class Reviser:
    def __init__(self, desk: Desk, jobs: Jobs, changed: Callable[[], Awaitable[None]]) -> None:
        self._desk, self._jobs, self._changed = desk, jobs, changed
        self._worker = ThreadPoolExecutor(1)  # so that no two jobs meet in the folder
        self._quick, self._whole = asyncio.Lock(), asyncio.Lock()
        self._attribution: Attribution | None = None
        self._last_edit = time.monotonic()  # so the page opens before the model takes the cores
        self._is_reading, self.trouble = False, ""

    @property
    def status(self) -> str:
        if not self._attribution:
            return "loading"
        return "reading" if self._is_reading or self._desk.has_unwritten_edits else "ready"

    async def edited(self) -> None:
        self._last_edit = time.monotonic()
        await self._guess_quickly()

    async def answered(self) -> None:
        """Waits until the lines around the last edit are revised."""
        async with self._quick:
            pass

    async def keep_up(self) -> NoReturn:
        while True:
            try:
                if self._desk.catch_up():  # another program's edits
                    await self._guess_quickly()
                if time.monotonic() - self._last_edit > _PAUSE:
                    await self.settle()
                self.trouble = ""
            except (VoicesError, OSError) as error:
                self.trouble = str(error)
            await self._changed()
            await asyncio.sleep(_RETRY_AFTER if self.trouble else _LOOK_EVERY)

    async def settle(self) -> None:
        """The tables then have every edit that was made before it began."""
        async with self._whole:
            self._desk.catch_up()
            is_behind = not self._attribution or self._desk.has_unwritten_edits
            while is_behind or await self.run(self._jobs.tables_are_edited):
                self._is_reading = True
                await self._changed()
                try:
                    with suppress(OvertakenError):
                        self._attribution, is_behind = await self.run(self._jobs.revise), False
                finally:
                    self._is_reading = False
                self._desk.catch_up()
                await self._guess_quickly()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def _guess_quickly(self) -> None:
        async with self._quick:
            if self._attribution and self._desk.has_unwritten_edits:
                guesses = await asyncio.to_thread(
                    quick_guesses, self._desk.draft, self._attribution
                )
                self._desk.take(guesses)
        await self._changed()

    def finish(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._desk.catch_up()
        if self._desk.has_unwritten_edits:
            self._jobs.revise()
