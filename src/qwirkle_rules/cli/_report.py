"""A game as `score` and `demo` show it: in the terminal, as JSON, and as a picture."""

from typing import Any

import click

import qwirkle_rules as qr
from qwirkle_rules import render
from qwirkle_rules.cli._terminal import harmless, print_table
from qwirkle_rules.notation import Sheet, SheetRow, format_move
from qwirkle_rules.notation._sheets import default_names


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
                    _turn_numbers(sheet), sheet.rows, map(_note, sheet.rows), strict=True
                )
            ],
        )
        click.echo()
    click.echo(render.text(sheet.state, names=seat_names(sheet), last=last_play(sheet)))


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
    return sheet.names + default_names(sheet.state)[len(sheet.names) :]


def last_play(sheet: Sheet) -> qr.Place | None:
    """Return the latest placement."""
    return next((row.move for row in reversed(sheet.rows) if isinstance(row.move, qr.Place)), None)


def remarks(score: qr.Score, points: int) -> str:
    """Say where a placement's bonuses came from."""
    count = _qwirkles(score)
    notes = [] if not count else ["Qwirkle" if count == 1 else f"{count} Qwirkles"]
    if points > score.total:
        notes.append(f"{points - score.total} for going out")
    return ", ".join(notes)


def _note(row: SheetRow) -> str:
    return remarks(row.score, row.points) if row.score else ""


def _qwirkles(score: qr.Score | None) -> int:
    return sum(line.is_qwirkle for line in score.lines) if score else 0


def _turn_numbers(sheet: Sheet) -> list[int]:
    """Return each row's turn. A re-roll shares its turn with what follows it."""
    numbers = [1]
    for row in sheet.rows:
        numbers.append(numbers[-1] + (not isinstance(row.move, qr.Reroll)))
    return numbers[:-1]
