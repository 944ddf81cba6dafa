"""The character report of the book as it stands, made when it is asked for."""

import asyncio

from aiohttp import web

from fictional_voices.errors import VoicesError
from fictional_voices.report.page import render
from fictional_voices.review.reviser import Jobs
from fictional_voices.review.session import Session


class ReportView:
    def __init__(self, session: Session, jobs: Jobs) -> None:
        self._session, self._jobs = session, jobs
        self._making: asyncio.Task[bytes] | None = None
        self._made_from: object = None
        self._is_awaited = False  # then it is shown, though edits have been made since it began

    async def show(self, request: web.Request) -> web.Response:
        """A long job outlasts a request, so the page that waits for it asks again."""
        is_stale = self._made_from != self._session.desk.state and not self._is_awaited
        if not self._making or (self._making.done() and is_stale):
            self._making = asyncio.create_task(self._make())
        making, problem = self._making, ""
        self._is_awaited = not (await asyncio.wait([making], timeout=2))[0]
        try:
            if making.done():
                return web.Response(body=making.result(), content_type="text/html")
        except (VoicesError, OSError) as error:
            self._making, problem = None, str(error)
        return web.Response(text=render("waiting.html", problem=problem), content_type="text/html")

    async def _make(self) -> bytes:
        await self._session.reviser.settle()
        self._made_from = self._session.desk.state
        return await self._session.reviser.run(self._jobs.report)
