"""Online games, kept in SQLite: `python -m examples.game_server`. See docs/serving-a-game.md."""

import json
import re
import secrets
import sqlite3
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import qwirkle_rules as qr
from qwirkle_rules import notation

VARIANTS: dict[str, qr.Variant] = {"tiles": qr.TILES, "cubes": qr.CUBES}
# A game that opens within this stays below 2**53, so saves and JavaScript can hold every cell.
FARTHEST_OPENING = 10**15
TABLES = """
    CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, position INTEGER, save TEXT);
    CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
"""


def create_app(path: str) -> Starlette:
    """Return the server. A `position` is how many events a game has had."""
    db = sqlite3.connect(path, check_same_thread=False)
    db.executescript(TABLES)

    def seated(request: Request) -> tuple[int, int, qr.Game, tuple[str, ...] | None]:
        """Return the number, the seat, the game and the names that a player's token stands for."""
        query = "SELECT id, seat, save FROM seats JOIN games ON game = id WHERE token = ?"
        token = re.sub(r"(?i)^bearer +", "", request.headers.get("authorization", ""))
        if (row := db.execute(query, [token]).fetchone()) is None:
            raise HTTPException(401, "That is nobody's token.", {"WWW-Authenticate": "Bearer"})
        number, seat, save = row
        game = notation.loads(save, variants=VARIANTS.values(), expect=qr.Game)
        return number, seat, game, notation.saved_names(save)

    async def create(request: Request) -> Response:
        match await request.json():
            case {"variant": str(name), "names": list(names)} if name in VARIANTS:
                game = qr.new_game(VARIANTS[name], players=len(names))
            case _:
                raise HTTPException(400, "Give a variant and the players' names.")
        save = notation.dumps(game, include_seed=True, names=list(map(str, names)))
        tokens = [secrets.token_urlsafe() for _ in names]
        with db:
            row = db.execute("INSERT INTO games VALUES (NULL, ?, ?)", [len(game.events), save])
            seats = [(token, row.lastrowid, seat) for seat, token in enumerate(tokens)]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        return JSONResponse({"tokens": tokens}, 201)

    async def show(request: Request) -> Response:
        _, seat, game, names = seated(request)
        view = notation.to_data(qr.view(game.state, seat))
        answer = {"seat": seat, "names": names, "position": len(game.events), "view": view}
        return Response(json.dumps(answer), media_type="application/json")

    async def follow(request: Request) -> Response:
        _, seat, game, _ = seated(request)
        events = qr.events_seen(game, seat, since=int(request.query_params.get("since", 0)))
        position = len(game.events)
        return JSONResponse({"position": position, "events": list(map(notation.to_data, events))})

    async def act(request: Request) -> Response:
        match await request.json():
            case {"position": int(position), "event": data}:
                number, seat, game, names = seated(request)
            case _:
                raise HTTPException(400, "Give the position that you saw, and an event.")
        if position != len(game.events):
            raise HTTPException(409, "The game has moved on. Fetch its events first.")
        event = notation.from_data(data)
        if event == qr.Resign(seat):
            game = qr.resign(game, seat)
        elif isinstance(event, qr.Move) and seat == game.state.seat:
            check_opening(game.state, event)
            game = qr.play(game, event)
        else:
            raise HTTPException(403, "You may move on your turn, or resign for yourself.")
        update = "UPDATE games SET position = ?, save = ? WHERE id = ? AND position = ?"
        save = notation.dumps(game, include_seed=True, names=names)
        with db:  # The last condition keeps two processes from both moving.
            if not db.execute(update, [len(game.events), save, number, position]).rowcount:
                raise HTTPException(409, "The game has moved on. Fetch its events first.")
        return JSONResponse({"position": len(game.events)})

    routes = [
        Route("/games", create, methods=["POST"]),
        Route("/game", show),
        Route("/game/events", follow),
        Route("/game/events", act, methods=["POST"]),
    ]
    handlers = {ValueError: refusal, RecursionError: too_deep}
    return Starlette(routes=routes, exception_handlers=handlers)


def check_opening(state: qr.State, move: qr.Move) -> None:
    """Refuse a first play that is too far out. The rules let it lie anywhere."""
    if isinstance(move, qr.Place) and not state.board:
        distances = [abs(coordinate) for cell, _ in move.tiles for coordinate in cell]
        if any(distance > FARTHEST_OPENING for distance in distances):
            raise ValueError(f"The opening must lie within {FARTHEST_OPENING:,} cells of (0, 0).")


def too_deep(request: Request, error: Exception) -> Response:
    """Answer JSON that has more levels than Python can follow."""
    return JSONResponse({"message": "The JSON is nested too deeply."}, 422)


def refusal(request: Request, error: Exception) -> Response:
    """Answer bad JSON or a `QwirkleError`, with all that a client needs to word a broken rule."""
    answer: dict[str, Any] = {"message": str(error)}
    if isinstance(error, qr.IllegalMoveError):
        answer |= {"reason": error.violation.reason, "details": dict(error.violation.details)}
    return Response(
        json.dumps(answer, default=lambda tile: tile.code), 422, None, "application/json"
    )


if __name__ == "__main__":
    uvicorn.run(create_app("games.sqlite"), host="127.0.0.1", port=8001)
