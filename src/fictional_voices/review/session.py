"""The pages that are open on a book: what they ask, and keeping them all in step."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Literal

from aiohttp import WSMsgType, web
from pydantic import BaseModel, Field, ValidationError

from fictional_voices.corrections.store import Store
from fictional_voices.errors import VoicesError
from fictional_voices.fiction.book import Span
from fictional_voices.review.actions.names import person
from fictional_voices.review.desk import Action, Desk
from fictional_voices.review.evidence import duplicates, evidence
from fictional_voices.review.questions import next_question
from fictional_voices.review.reviser import Jobs, Reviser
from fictional_voices.review.views import Message, book_view, draft_view
from fictional_voices.storage.folders import STORE


class Next(BaseModel):
    do: Literal["next"]
    skipped: set[Span] = set()


class Evidence(BaseModel):
    do: Literal["evidence"]
    name: str


class Duplicates(BaseModel):
    do: Literal["duplicates"]


class Export(BaseModel):
    do: Literal["export"]
    form: str


class _Numbered(BaseModel):
    id: int


class Request(_Numbered):
    ask: Action | Next | Evidence | Duplicates | Export = Field(discriminator="do")


class Session:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self.desk = jobs, Desk(Store(jobs.out / STORE), jobs.book.text)
        self.reviser = Reviser(self.desk, jobs, self._publish)
        self._pages: set[web.WebSocketResponse] = set()
        self._shown, self._state = self.desk.draft, self._present_state()
        self._tasks: set[asyncio.Task[None]] = set()
        self._sending = asyncio.Lock()

    async def attend(self, page: web.WebSocketResponse) -> None:
        try:
            async with self._sending:
                self._pages.add(page)
                opening = {"book": book_view(self._jobs.book), "draft": draft_view(self._shown)}
                await _send(page, opening | self._state)
            async for message in page:
                if message.type is WSMsgType.TEXT:
                    # Tasks start in order, and an edit is stored before its task first waits.
                    self._tasks.add(task := asyncio.create_task(self._reply(page, message.data)))
                    task.add_done_callback(self._tasks.discard)
        finally:
            self._pages.discard(page)

    async def close(self) -> None:
        for page in list(self._pages):
            await page.close()

    async def _reply(self, page: web.WebSocketResponse, data: str) -> None:
        try:
            number = _Numbered.model_validate_json(data).id
        except ValidationError:
            await page.close(message=b"not a request")
            return
        try:
            reply = await self._answer(Request.model_validate_json(data))
        except (VoicesError, OSError) as error:
            reply = {"error": str(error)}
        except ValidationError:
            reply = {"error": "the server does not understand that request"}
        revising = asyncio.create_task(self.reviser.edited()) if reply.get("edit") else None
        await self._publish()
        await _send(page, reply | {"id": number})
        if revising:
            await revising

    async def _answer(self, request: Request) -> Message:
        match request.ask:
            case Next(skipped=skipped):
                await self.reviser.answered()
                return {"line": next_question(self.desk.draft, skipped)}
            case Evidence(name=name):
                draft = self.desk.draft
                return await asyncio.to_thread(evidence, draft, person(draft, name).name)
            case Duplicates():
                return {"duplicates": await asyncio.to_thread(duplicates, self.desk.draft)}
            case Export(form=form):
                await self.reviser.settle()
                return {"told": await self.reviser.run(partial(self._jobs.export, form))}
            case action:
                return {"edit": self.desk.act(action)}

    def _present_state(self) -> Message:
        return {"status": self.reviser.status, "trouble": self.reviser.trouble}

    async def _publish(self) -> None:
        async with self._sending:
            draft, state = self.desk.draft, self._present_state()
            if draft is self._shown and state == self._state:
                return
            message = state | {"draft": draft_view(draft, self._shown)}
            self._shown, self._state = draft, state
            for page in list(self._pages):
                await _send(page, message)


async def _send(page: web.WebSocketResponse, message: Message) -> None:
    with suppress(ConnectionError):  # it has just been closed
        await page.send_json(message)
