"""All that the browser is told. It is made from the person's view, and never from the game."""

from itertools import product
from typing import Any

import qwirkle_rules as qr
from qwirkle_rules import bots, notation, render
from qwirkle_rules.staging import Draft

from .messages import advice, news, other_moves, prompt, story, suggestion
from .table import VARIANTS, YOU, Entry

SMALLEST_AREA = list(product(range(-5, 6), range(-4, 5)))


def screen(
    view: qr.State,
    draft: Draft | None,
    hint: qr.Move | None,
    log: list[Entry],
    settings: dict[str, Any],
    holding: qr.Tile | None,
    theme: str,
) -> dict[str, Any]:
    """Describe the page for a person who has picked up the tile `holding`, or none."""
    style: dict[str, Any] = {"variant": view.variant, "theme": theme}
    names = ["You"] + [f"{settings['bot'].title()} {seat}" for seat in range(1, len(view.hands))]
    hand = draft.hand if draft else view.hands[YOU]
    rules, ended = view.variant.rules, qr.outcome(view)
    hinted = draft and suggestion(draft, hint)
    if draft:
        message = hinted or (advice(draft) if draft.place.tiles else prompt(draft, log))
    else:
        message = news(view, log, names)
    return {
        "settings": settings,
        "choices": {
            "variant": list(VARIANTS),
            "bot": bots.NAMES,
            "players": qr.player_counts(view.variant),
        },
        "turn": "over" if ended else "you" if draft else "bot",
        "status": draft and draft.status,
        "message": message,
        "hint": hint_marks(hint, hand) if hint and hinted else None,
        "board": board(view, draft, hint, log, holding, style),
        "hand": [
            {
                "code": tile.code,
                "name": str(tile),
                "picture": render.svg(tile, **style),
                "fits": not draft or bool(draft.cells_for(tile)),
            }
            for tile in hand.tiles
        ],
        "allowed": {**allowed(draft), "undo": any(entry.seat == YOU for entry in log)},
        "players": [
            {
                "name": name,
                "score": view.scores[seat],
                "active": seat in ended.winners if ended else seat == view.seat,
                "picture": "" if seat == YOU else render.svg(view.hands[seat], **style),
            }
            for seat, name in enumerate(names)
        ],
        "bag": view.bag_size,
        "unseen": [
            {"picture": render.svg(face, **style), "count": view.unseen.count(face)}
            for face, *_ in rules.pieces
        ],
        "log": [
            {
                "name": names[entry.seat],
                "move": notation.format_move(entry.move),
                "story": [
                    {"text": part} if isinstance(part, str) else {"svg": render.svg(part, **style)}
                    for part in story(entry)
                ],
                "points": entry.points,
            }
            for entry in reversed(log)
        ],
    }


def board(
    view: qr.State,
    draft: Draft | None,
    hint: qr.Move | None,
    log: list[Entry],
    holding: qr.Tile | None,
    style: dict[str, Any],
) -> str:
    """Draw the board with the last play, the draft, and where the held tile can go."""
    plays = [entry.move for entry in log if isinstance(entry.move, qr.Place)]
    marks: dict[str, Any] = {"last": plays[-1] if plays else None, "include": list(SMALLEST_AREA)}
    if draft:
        marks["draft"] = draft.place
        if draft.place == hint:
            marks["last"] = None  # Its gold would draw the eye from the hint.
        marks["candidates"] = draft.cells_for(holding) if holding else ()
        if draft.violation and (draft.status == "hopeless" or draft.violation.reason == "gap"):
            marks["violation"] = draft.violation
        # Showing every cell that this turn could reach keeps the board still under the pointer.
        start = Draft(view)
        marks["include"] += [cell for tile in start.hand.tiles for cell in start.cells_for(tile)]
    return render.svg(view.board, **marks, **style)


def hint_marks(hint: qr.Move, hand: qr.Hand) -> dict[str, Any]:
    """Say which button follows a hint, and which pieces to pick for it, by their places in hand."""
    if isinstance(hint, qr.Place):
        return {"button": "play", "pieces": []}
    wanted, pieces = list(hint.tiles), []
    for index, tile in enumerate(hand.tiles):
        if tile in wanted:
            wanted.remove(tile)  # The hint may name only one of two twins.
            pieces.append(index)
    return {"button": type(hint).__name__.lower(), "pieces": pieces}


def allowed(draft: Draft | None) -> dict[str, bool]:
    """Say which buttons work."""
    if not draft:
        return {}
    laid = bool(draft.place.tiles)
    legal = [] if laid else other_moves(draft.state)
    others = {move.__name__.lower(): move in legal for move in (qr.Exchange, qr.Reroll, qr.Pass)}
    return {"play": draft.status == "legal", "clear": laid, "hint": True, **others}
