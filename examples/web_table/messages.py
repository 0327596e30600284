"""The table's own sentences: advice for the person's turn, news of the others', and the log."""

import qwirkle_rules as qr
from qwirkle_rules.staging import Draft

from .table import YOU, Entry

VERBS = {qr.Exchange: "exchange", qr.Reroll: "re-roll", qr.Pass: "pass"}


def other_moves(view: qr.State) -> list[type[qr.Move]]:
    """Return what the person may do instead of placing, by trying one move of each kind."""
    one = view.hands[YOU].tiles[:1]
    moves = qr.Exchange(one), qr.Reroll(one), qr.Pass()
    return [type(move) for move in moves if qr.check(view, move) is None]


def prompt(draft: Draft, log: list[Entry]) -> str:
    """Say what to do before any piece is down."""
    view = draft.state
    rolled = f"{forced_roll(log[-1])}. " if view.rerolls and log[-1].forced else ""
    if draft.status == "hopeless":
        ways_out = " or ".join(VERBS[move] for move in other_moves(view))
        return f"Your hand has no play, so you must {ways_out}."
    if view.board:
        return f"{rolled}Your turn. Pick up a piece, then choose a cell."
    fewest = view.variant.opening_size(view.hands[YOU])
    group = f"{fewest} or more" if view.variant.rules.rolls else f"your largest group: {fewest}"
    return f"{rolled}Open with {group} of one color or one shape, no two alike."


def advice(draft: Draft) -> str:
    """Say what the pieces that are down score, line by line, or what is wrong with them."""
    match draft.status, draft.violation:
        case "incomplete", qr.Violation(reason="gap"):
            return "Keep going. Fill the marked cell between your pieces."
        case "incomplete", qr.Violation(reason="opening_too_small", details=details):
            return f"Keep going. The opening needs {details['fewest'] - details['count']} more."
        case status, qr.Violation(message=message):
            return f"Keep going. {message}" if status == "incomplete" else message
    score = draft.score
    parts = [str(line.points) for line in score.lines]
    if bonus := draft.points - score.total + score.bonus:
        parts.append(f"{bonus} bonus")
    total = f" = {draft.points}" if len(parts) > 1 else ""
    cheers = "Qwirkle! " * sum(line.is_qwirkle for line in score.lines)
    return f"{cheers}This play scores {' + '.join(parts)}{total}."


def suggestion(draft: Draft, hint: qr.Move | None) -> str | None:
    """Word a hint, for as long as the pieces that are down agree with it."""
    match hint:
        case qr.Place() if hint == draft.place:
            return f"Hint: play this. {advice(draft)}"
        case qr.Exchange(tiles) | qr.Reroll(tiles) if not draft.place.tiles:
            return f"Hint: {VERBS[type(hint)]} the {', the '.join(map(str, tiles))}."
        case qr.Pass() if not draft.place.tiles:
            return "Hint: pass."
    return None


def news(view: qr.State, log: list[Entry], names: list[str]) -> str:
    """Say who is thinking, or why the game ended and who won."""
    ended, rules = qr.outcome(view), view.variant.rules
    if not ended:
        return f"{names[view.seat]} is thinking…"
    if ended.reason == "went_out":
        why = f"{names[log[-1].seat]} went out, for a bonus of {log[-1].bonus}."
    elif ended.reason == "stalled":
        why = f"Nobody placed a piece for {rules.stall_rounds} rounds."
    elif rules.rolls:
        fitting = {tile.color for tiles in qr.open_cells(view).values() for tile in tiles}
        colors = " or ".join(color.value for color in qr.Color if color in fitting)
        why = "No cube in any hand can fit" + (
            f": the board takes only {colors}." if colors else "."
        )
    else:
        why = "No tile that is left can fit."
    winners = " and ".join(names[seat] for seat in ended.winners)
    verb = "won" if len(ended.winners) == 1 else "tied"
    return f"Game over. {why} {winners} {verb} with {ended.scores[ended.winners[0]]} points."


def story(entry: Entry) -> list[str | qr.Hand]:
    """Tell a move for the log, in words and rows of pieces."""
    match entry.move:
        case qr.Place(tiles):
            bonus = f"{entry.points - entry.bonus} + {entry.bonus} for going out"
            return [qr.Hand(tile for _, tile in tiles), *([bonus] if entry.bonus else [])]
        case qr.Exchange(tiles, unknown=unknown):
            return ["exchanged", qr.Hand(tiles, unknown=unknown)]
        case qr.Reroll(tiles):
            told: list[str | qr.Hand] = ["re-rolled", qr.Hand(tiles), "to", entry.rolled]
            return [*told, f"{forced_roll(entry)}:", entry.forced] if entry.forced else told
    return ["passed"]


def forced_roll(entry: Entry) -> str:
    """Explain why more cubes changed than the player chose."""
    cubes = "all six were" if len(entry.forced) == 6 else "the whole hand was"
    return f"Nothing fitted, so {cubes} rolled"
