"""The page, and the one route that it talks to."""

import json
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

import qwirkle_rules as qr
from qwirkle_rules import render

from .screen import screen
from .table import Table

HERE = Path(__file__).parent
LONGEST_REQUEST = 1000
# Another site may not frame the page and steal its clicks.
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}
# The system's own table is often wrong on Windows, and a browser will not run a mislabeled script.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def create_app(seed: int | None = None) -> Starlette:
    """Return an app with one table."""
    table = Table(seed)
    shown: set[str] = set()  # A page with any other position got it before a restart.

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
                if asked["position"] not in shown:
                    return refusal("The server was restarted, so the earlier game is gone.", 409)
                if asked.get("do") != "bot":  # Every open tab calls the bots, and any of them may.
                    return refusal("The table had changed, perhaps in another tab.", 409)
            holding = qr.Tile.parse(asked["holding"]) if asked.get("holding") else None
            table.act(asked)
        except (ValueError, TypeError, RecursionError) as error:  # QwirkleError is a ValueError.
            return refusal(str(error), 400)
        theme = "color-blind" if asked.get("colorBlind") else "standard"
        seen = table.view, table.draft, table.hint, table.log, table.settings
        shown.add(position := table.position)
        return JSONResponse(screen(*seen, holding, theme) | {"position": position})

    static = [path for path in (HERE / "static").iterdir() if path.suffix in MEDIA_TYPES]
    return Starlette(
        routes=[
            file_route("/", HERE / "index.html"),
            Route("/icon.svg", icon),
            Route("/act", act, methods=["POST"]),
            *(file_route(f"/static/{path.name}", path) for path in static),
        ],
        # Without this, a site could point its own name at loopback and pass for the same origin.
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    )


def file_route(address: str, path: Path) -> Route:
    """Return a route that sends one of the page's files."""

    async def send(request: Request) -> Response:
        return FileResponse(path, headers=PAGE_HEADERS, media_type=MEDIA_TYPES[path.suffix])

    return Route(address, send)


def refusal(message: str, status: int) -> Response:
    """Return a response that the page shows as its message."""
    return JSONResponse({"error": message}, status)
