"""A game as `score` and `demo` show it: in the terminal, as JSON, and as a picture."""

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
            total=step.after.scores[step.seat],
            score=step.score,
            line=None,
        )
        for step in steps
    )
    return Sheet(title=None, names=names or _default_names(state), rows=rows, state=state)


def print_report(sheet: Sheet) -> None:
    """Print each turn's points, the board and the totals."""
    if sheet.title:
        click.echo(harmless(sheet.title) + "\n")
    if sheet.rows:
        print_table(
            ["Turn", "Player", "Move", "Points", "Total", ""],
            [
                (turn, sheet.names[row.seat], format_move(row.move), row.points, row.total, note)
                for turn, row, note in zip(
                    _turn_numbers(sheet), sheet.rows, _notes(sheet), strict=True
                )
            ],
        )
        click.echo()
    click.echo(render.text(sheet.state, names=seat_names(sheet), last=last_play(sheet)))
    if miscounts := _miscounts(sheet):
        click.echo()
    for row, earned in miscounts:
        who = f"{harmless(sheet.names[row.seat])}'s {format_move(row.move)}"
        click.echo(f"Miscount on line {row.line}: {row.written} written, {earned} scored by {who}")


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
            for turn, row in zip(_turn_numbers(sheet), sheet.rows, strict=True)
        ],
        "miscounts": [
            {"line": row.line, "written": row.written, "points": earned}
            for row, earned in _miscounts(sheet)
        ],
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


def remarks(score: qr.Score | None, *, going_out: int = 0, settled: int = 0) -> str:
    """Say where a move's points came from, beyond the lengths of its lines."""
    count = _qwirkles(score)
    notes = {
        "Qwirkle" if count == 1 else f"{count} Qwirkles": count,
        f"bonus of {score and score.bonus}": score and score.bonus,
        f"{going_out} for going out": going_out,
        f"{settled:+} at the end": settled,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _notes(sheet: Sheet) -> list[str]:
    *earlier, last = sheet.rows
    settled = last.points - _earned(sheet, last)
    closing = remarks(last.score, going_out=_going_out(sheet), settled=settled)
    return [*(remarks(row.score) for row in earlier), closing]


def _miscounts(sheet: Sheet) -> list[tuple[SheetRow, int]]:
    """Return each row whose written points are wrong, with what its move earned."""
    written = [(row, _earned(sheet, row)) for row in sheet.rows if row.written is not None]
    return [(row, earned) for row, earned in written if row.written not in (earned, row.points)]


def _earned(sheet: Sheet, row: SheetRow) -> int:
    """Return a row's points, without what a house rule settles at the end."""
    lines = row.score.total if row.score else 0
    return lines + (_going_out(sheet) if row is sheet.rows[-1] else 0)


def _going_out(sheet: Sheet) -> int:
    ended = qr.outcome(sheet.state)
    went_out = ended is not None and ended.reason == "went_out"
    return sheet.state.variant.rules.finishing_bonus if went_out else 0


def _qwirkles(score: qr.Score | None) -> int:
    return sum(line.is_qwirkle for line in score.lines) if score else 0


def _turn_numbers(sheet: Sheet) -> list[int]:
    """Return each row's turn. A re-roll or a resignation shares its turn with what follows it."""
    numbers = [1]
    for row in sheet.rows:
        numbers.append(numbers[-1] + (not isinstance(row.move, qr.Reroll | qr.Resign)))
    return numbers[:-1]
