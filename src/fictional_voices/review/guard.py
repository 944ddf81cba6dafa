"""Who may talk to the server: a page of its own, at an address that only its user was told."""

from secrets import compare_digest

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(secret: str, port: int) -> Middleware:
    # Another name for this address is a web site's, which could then read the book.
    hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, given = request.headers.get("Host"), request.raw_path.lstrip("/").partition("/")[0]
        if host not in hosts or request.headers.get("Origin") not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="This server answers its own page only.")
        if not compare_digest(given.encode(errors="replace"), secret.encode()):
            raise web.HTTPForbidden(text="Use the whole address that `voices review` printed.")
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
