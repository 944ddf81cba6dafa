"""The server. It has the page's own files, one socket and the report, and nothing else."""

import asyncio
import secrets
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from fictional_voices.errors import VoicesError
from fictional_voices.review.guard import LOOPBACK, add_headers, guard
from fictional_voices.review.report_view import ReportView
from fictional_voices.review.reviser import Jobs
from fictional_voices.review.session import Session

_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def serve(jobs: Jobs, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl+C. The tables are then brought up to date."""
    sys.setswitchinterval(0.001)  # or the model's thread keeps each edit waiting
    session = Session(jobs)

    async def run() -> None:
        async with listening(session, jobs, port) as address:
            announce(address)
            await session.reviser.keep_up()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second one need not wait: nothing is lost
    session.reviser.finish()


@asynccontextmanager
async def listening(session: Session, jobs: Jobs, port: int) -> AsyncIterator[str]:
    """Gives the page's address."""
    try:
        door = socket.create_server((LOOPBACK, port))
    except OSError:
        raise VoicesError(f"port {port} is not free: give another, or leave --port out") from None
    secret, port = secrets.token_urlsafe(24), door.getsockname()[1]
    app = web.Application(middlewares=[guard(secret, port)])
    app.on_response_prepare.append(add_headers)
    files, report = {file.name: file for file in _PAGE.iterdir()}, ReportView(session, jobs)

    async def page_file(request: web.Request) -> web.Response:
        # The page takes the name that the report's lines link to.
        if (file := files.get(request.match_info["name"] or "book.html")) is None:
            raise web.HTTPNotFound
        return web.Response(text=file.read_text("utf-8"), content_type=_TYPES[file.suffix])

    async def talk(request: web.Request) -> web.WebSocketResponse:
        await (page := web.WebSocketResponse(compress=False, timeout=1)).prepare(request)
        await session.attend(page)
        return page

    app.router.add_get(f"/{secret}/socket", talk)
    app.router.add_get(f"/{secret}/report.html", report.show)
    app.router.add_get(f"/{secret}/{{name:[^/]*}}", page_file)
    await (runner := web.AppRunner(app, access_log=None, shutdown_timeout=1)).setup()
    try:
        await web.SockSite(runner, door).start()
        yield f"http://{LOOPBACK}:{port}/{secret}/"
    finally:
        await session.close()
        await runner.cleanup()
