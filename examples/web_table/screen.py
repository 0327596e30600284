"""All that the browser is told. It is made from the person's view, and never from the game."""

from itertools import product

import qwirkle_rules as qr
from qwirkle_rules import bots, notation, render
from qwirkle_rules.staging import Draft

from .table import VARIANTS, YOU

SMALLEST_AREA = list(product(range(-5, 6), range(-4, 5)))


def screen(view, draft, history, settings, *, holding, theme):
    """Describe the page for a person who has picked up the tile `holding`, or none."""
    style = {"variant": view.variant, "theme": theme}
    names = ["You"] + [f"{settings['bot'].title()} {seat}" for seat in range(1, len(view.hands))]
    hand = draft.hand if draft else view.hands[YOU]
    rules, ended = view.variant.rules, qr.outcome(view)
    return {
        "settings": settings,
        "choices": {
            "variant": list(VARIANTS),
            "bot": bots.NAMES,
            "players": list(range(rules.min_players, rules.max_players + 1)),
        },
        "turn": "over" if ended else "you" if draft else "bot",
        "status": draft and draft.status,
        "message": advice(draft) if draft else news(view, names),
        "board": board(view, draft, history, holding, style),
        "hand": [
            {
                "code": tile.code,
                "name": str(tile),
                "picture": render.svg(tile, **style),
                "fits": not draft or bool(draft.cells_for(tile)),
            }
            for tile in hand.tiles
        ],
        "allowed": {**allowed(view, draft), "undo": any(seat == YOU for seat, _, _ in history)},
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
            {"name": names[seat], "move": notation.format_move(move), "points": points}
            for seat, move, points in reversed(history)
        ],
    }


def board(view, draft, history, holding, style):
    """Draw the board with the last play, the draft, and where the held tile can go."""
    plays = [move for _, move, _ in history if isinstance(move, qr.Place)]
    marks = {"last": plays[-1] if plays else None, "include": list(SMALLEST_AREA)}
    if draft:
        marks["draft"] = draft.place
        marks["candidates"] = draft.cells_for(holding) if holding else ()
        marks["violation"] = draft.violation if draft.status == "hopeless" else None
        # Showing every cell that this turn could reach keeps the board still under the pointer.
        start = Draft(view)
        marks["include"] += [cell for tile in start.hand.tiles for cell in start.cells_for(tile)]
    return render.svg(view.board, **marks, **style)


def allowed(view, draft):
    """Say which buttons work, by asking the engine about one move of each kind."""
    if not draft:
        return {}
    one = view.hands[YOU].tiles[:1]
    moves = {"exchange": qr.Exchange(one), "reroll": qr.Reroll(one), "pass": qr.Pass()}
    laid = bool(draft.place.tiles)
    others = {name: not laid and qr.check(view, move) is None for name, move in moves.items()}
    return {"play": draft.status == "legal", "clear": laid, **others}


def advice(draft):
    """Say what the draft scores, line by line, or what is wrong with it."""
    if draft.status == "incomplete" and not draft.place.tiles:
        return "Your turn. Pick up a piece, then choose a cell."
    if draft.violation:
        return ("Keep going. " if draft.status == "incomplete" else "") + draft.violation.message
    score = draft.score
    parts = [str(line.points) for line in score.lines]
    if bonus := draft.points - score.total + score.bonus:
        parts.append(f"{bonus} bonus")
    total = f" = {draft.points}" if len(parts) > 1 else ""
    cheers = "Qwirkle! " * sum(line.is_qwirkle for line in score.lines)
    return f"{cheers}This play scores {' + '.join(parts)}{total}."


def news(view, names):
    """Say who is thinking, or who won."""
    if ended := qr.outcome(view):
        winners = " and ".join(names[seat] for seat in ended.winners)
        return f"Game over. {winners} won with {max(ended.scores)} points."
    return f"{names[view.seat]} is thinking…"
