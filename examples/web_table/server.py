"""The page, and the one route that it talks to."""

import json
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import qwirkle_rules as qr
from qwirkle_rules import render

from .screen import screen
from .table import Table

HERE = Path(__file__).parent
LONGEST_REQUEST = 1000
# Another site may not frame the page and steal its clicks.
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}


def create_app(seed: int | None = None) -> Starlette:
    """Return an app with one table."""
    table = Table(seed)

    async def page(request: Request) -> Response:
        return FileResponse(HERE / "index.html", headers=PAGE_HEADERS)

    async def icon(request: Request) -> Response:
        return Response(render.svg(qr.Tile.parse("orange star")), media_type="image/svg+xml")

    async def act(request: Request) -> Response:
        # Any site can make a browser post to loopback, but the browser then names that site.
        if request.headers.get("origin") != f"http://{request.headers['host']}":
            return refusal("Only the table's own page may ask.", 403)
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > LONGEST_REQUEST:
                return refusal("The request is too long.", 413)
        # Nothing below awaits, so requests take turns and the table needs no lock.
        try:
            asked = dict(json.loads(body))
            if asked.get("position") not in (None, table.position):
                return refusal("The table had changed, perhaps in another tab.", 409)
            holding = qr.Tile.parse(asked["holding"]) if asked.get("holding") else None
            table.act(asked)
        except (ValueError, TypeError, RecursionError) as error:  # QwirkleError is a ValueError.
            return refusal(str(error), 400)
        theme = "color-blind" if asked.get("colorBlind") else "standard"
        seen = table.view, table.draft, table.hint, table.log, table.settings
        return JSONResponse(screen(*seen, holding, theme) | {"position": table.position})

    return Starlette(
        routes=[
            Route("/", page),
            Route("/icon.svg", icon),
            Route("/act", act, methods=["POST"]),
            Mount("/static", StaticFiles(directory=HERE / "static")),
        ],
        # Without this, a site could point its own name at loopback and pass for the same origin.
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    )


def refusal(message: str, status: int) -> Response:
    """Return a response that the page shows as its message."""
    return JSONResponse({"error": message}, status)
