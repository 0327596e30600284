"""A game as `score` and `demo` show it: in the terminal, as JSON, and as a picture."""

from collections.abc import Sequence
from typing import Any

import click

import qwirkle_rules as qr
from qwirkle_rules import render
from qwirkle_rules._support.text import harmless
from qwirkle_rules.cli._terminal import print_table
from qwirkle_rules.notation import Sheet, SheetRow, format_move


def sheet_of(saved: qr.State | qr.Game, names: tuple[str, ...] | None = None) -> Sheet:
    """Return the sheet of a game, or a state's, which has no rows. Nothing in it is hidden."""
    state, steps = (saved.state, qr.history(saved)) if isinstance(saved, qr.Game) else (saved, ())
    rows = tuple(
        SheetRow(
            seat=step.seat,
            move=step.move,
            points=step.points,
            total=step.before.scores[step.seat] + step.points,
            score=step.score,
            line=None,
        )
        for step in steps
    )
    settlement = steps[-1].settlement if steps and any(steps[-1].settlement) else ()
    names = names or _default_names(state)
    return Sheet(title=None, names=names, rows=rows, state=state, settlement=settlement)


def print_report(sheet: Sheet) -> None:
    """Print each turn's points, the board and the totals."""
    if sheet.title:
        click.echo(harmless(sheet.title) + "\n")
    if sheet.rows:
        turns = _turn_numbers(sheet.rows)
        print_table(
            ["Turn", "Player", "Move", "Points", "Total", ""],
            [
                (turn, sheet.names[row.seat], format_move(row.move), row.points, row.total, note)
                for turn, row, note in zip(turns, sheet.rows, _notes(sheet), strict=True)
            ]
            + [
                ("", seat_names(sheet)[seat], "at the end", points, sheet.state.scores[seat], "")
                for seat, points in enumerate(sheet.settlement)
                if points
            ],
        )
        click.echo()
    click.echo(render.text(sheet.state, names=seat_names(sheet), last=last_play(sheet)))
    if miscounts := _miscounts(sheet):
        click.echo()
    for row in miscounts:
        who = f"{harmless(sheet.names[row.seat])}'s {format_move(row.move)}"
        click.echo(
            f"Miscount on line {row.line}: {row.written} written, {row.points} scored by {who}"
        )


def as_json(sheet: Sheet) -> dict[str, Any]:
    """Return the object that `score --json` prints."""
    ended = qr.outcome(sheet.state)
    return {
        "rules": sheet.state.variant.rules.name,
        "title": sheet.title,
        "players": [
            {"name": name, "score": sheet.state.scores[seat]}
            for seat, name in enumerate(sheet.names)
        ],
        "turns": [
            {
                "turn": turn,
                "line": row.line,
                "player": sheet.names[row.seat],
                "seat": row.seat,
                "move": format_move(row.move),
                "points": row.points,
                "qwirkles": _qwirkles(row.score),
                "total": row.total,
            }
            for turn, row in zip(_turn_numbers(sheet.rows), sheet.rows, strict=True)
        ],
        "miscounts": [
            {"line": row.line, "written": row.written, "points": row.points}
            for row in _miscounts(sheet)
        ],
        "settlement": list(sheet.settlement or [0] * len(sheet.state.scores)),
        "bag_size": sheet.state.bag_size,
        "outcome": ended
        and {
            "reason": ended.reason,
            "winners": [seat_names(sheet)[seat] for seat in ended.winners],
        },
    }


def picture(sheet: Sheet) -> str:
    """Return the board and the totals as SVG."""
    return render.svg(sheet.state, names=seat_names(sheet), last=last_play(sheet))


def seat_names(sheet: Sheet) -> tuple[str, ...]:
    """Return a name for each seat, even one that has had no turn yet."""
    return sheet.names + _default_names(sheet.state)[len(sheet.names) :]


def _default_names(state: qr.State) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(len(state.hands)))


def last_play(sheet: Sheet) -> qr.Place | None:
    """Return the latest placement."""
    return next((row.move for row in reversed(sheet.rows) if isinstance(row.move, qr.Place)), None)


def remarks(score: qr.Score | None, *, going_out: int = 0) -> str:
    """Say where a move's points came from, beyond the lengths of its lines."""
    count = _qwirkles(score)
    notes = {
        "Qwirkle" if count == 1 else f"{count} Qwirkles": count,
        f"bonus of {score and score.bonus}": score and score.bonus,
        f"{going_out} for going out": going_out,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _notes(sheet: Sheet) -> list[str]:
    return [
        remarks(row.score, going_out=row.points - row.score.total if row.score else 0)
        for row in sheet.rows
    ]


def _miscounts(sheet: Sheet) -> list[SheetRow]:
    """Return each row whose written points are wrong. The last may include the settlement."""
    wrong = [row for row in sheet.rows if row.written not in (None, row.points)]
    if not (sheet.rows and sheet.settlement):
        return wrong
    last = sheet.rows[-1]
    is_settled = last.written == last.points + sheet.settlement[last.seat]
    return [row for row in wrong if not (row is last and is_settled)]


def _qwirkles(score: qr.Score | None) -> int:
    return sum(line.is_qwirkle for line in score.lines) if score else 0


def numbered_steps(game: qr.Game) -> list[tuple[int, qr.Step]]:
    """Return a game's steps but for resignations, each with the number of its turn."""
    steps = [step for step in qr.history(game) if not isinstance(step.move, qr.Resign)]
    return list(zip(_turn_numbers(steps), steps, strict=True))


def _turn_numbers(rows: Sequence[SheetRow | qr.Step]) -> list[int]:
    """Return each row's turn. A resignation, or a move that keeps the turn, shares the next's."""
    numbers = [1]
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        is_own_kind = type(row.move) not in (qr.Place, qr.Exchange, qr.Pass)
        goes_on = is_own_kind and following is not None and following.seat == row.seat
        numbers.append(
            numbers[-1] + (not goes_on and not isinstance(row.move, qr.Reroll | qr.Resign))
        )
    return numbers[:-1]
