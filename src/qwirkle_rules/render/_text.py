"""Pictures for a terminal."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence

from qwirkle_rules import (
    Board,
    Cell,
    Color,
    Hand,
    Move,
    Place,
    Resign,
    State,
    Tile,
    Variant,
    Violation,
)
from qwirkle_rules._support.arguments import require
from qwirkle_rules._support.text import width
from qwirkle_rules.render._scene import (
    Cells,
    Drawable,
    Scene,
    faces_of,
    mat_of,
    require_drawable,
    scene_of,
)
from qwirkle_rules.render._seats import active_seats, names_for, status
from qwirkle_rules.render._words import Words

# Bright colors on black, like the pieces, so that they show on light and dark terminals alike.
_INKS = {
    color: f"1;38;5;{ink};48;5;16"
    for color, ink in zip(Color, (196, 208, 226, 40, 39, 135), strict=True)
}
_FAINT, _BOLD = "2", "1"
_SIGNS = {"violation": "!", "draft": "?", "candidate": "+", "last": "*"}


def text(
    thing: Drawable,
    /,
    *,
    color: bool | None = None,
    names: Sequence[str] | None = None,
    variant: Variant | None = None,
    last: Move | Resign | Cells | None = None,
    draft: Place | None = None,
    candidates: Cells = (),
    violation: Violation | None = None,
    include: Cells = (),
    coordinates: bool = True,
    words: Mapping[str, str] | None = None,
) -> str:
    """Return a tile, a hand, a board or a state as lines that align, without a final newline.

    `color=None` uses color if standard output is a terminal and `NO_COLOR` is not set. Color adds
    escape codes and changes nothing else. The other arguments are those of `svg`. A sign follows
    each highlighted cell: `*` last, `?` draft, `+` candidate and `!` violation. On a mat, `<>` is
    the start, `$2` a premium of 2, `$$` one of 10 or more, and `-` a cell off the mat.

    A cell with several highlights shows the first of `!`, `?`, `+` and `*`. A state adds a line for
    each player, with `??` for an unknown piece, and one on whose turn it is.

    Color needs a 256-color terminal, and `color=None` leaves it out if `TERM` is `dumb`. Apart from
    names, `words` and a variant's own ending, plain text is ASCII. Terminals disagree on the width
    of some Indic syllables and emoji sequences, so such a name can push its own line out a little.

    >>> from qwirkle_rules import render
    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")})
    >>> print(render.text(board, color=False, last=[(1, 0)], candidates=[(0, 1)]))
        0  1
    0  R1 R4*
    1   .+ .
    """
    require_drawable(thing)
    if color is not None:
        require(color, bool, "color")
    pen = _Pen(_terminal_wants_color() if color is None else color)
    wording = Words(words)
    if isinstance(thing, Tile | Hand):
        return pen.row(faces_of(thing))
    scene = scene_of(
        thing if isinstance(thing, Board) else thing.board,
        mat_of(thing, variant),
        last=last,
        draft=draft,
        candidates=candidates,
        violation=violation,
        include=include,
        margin=0,
    )
    lines = _grid(scene, pen, wording, coordinates)
    if isinstance(thing, State):
        lines += ["", *_players(thing, names_for(thing, names, wording), pen, wording)]
    return "\n".join(line.rstrip() for line in lines)


def _terminal_wants_color() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    try:
        return sys.stdout.isatty()
    except (AttributeError, ValueError):  # There is no standard output, or it is closed.
        return False


class _Pen:
    def __init__(self, color: bool) -> None:
        self.color = color

    def paint(self, words: str, style: str) -> str:
        return f"\x1b[{style}m{words}\x1b[0m" if self.color else words

    def piece(self, tile: Tile | None, blank: str) -> str:
        return self.paint(tile.code, _INKS[tile.color]) if tile else self.paint(blank, _FAINT)

    def row(self, faces: Iterable[Tile | None]) -> str:
        return " ".join(self.piece(face, "??") for face in faces)


def _grid(scene: Scene, pen: _Pen, words: Words, coordinates: bool) -> list[str]:
    across, down = scene.columns.labels, scene.rows.labels
    wide = max(2, *map(len, across)) if coordinates else 2
    lines = [
        "".join(" " * (wide - 2) + _cell(scene, Cell(x, y), pen) for x in scene.columns.span)
        for y in scene.rows.span
    ]
    if not coordinates:
        return lines
    gutter = max(map(len, down))
    heading = " " * (gutter + 2) + " ".join(label.rjust(wide) for label in across)
    return [
        pen.paint(heading, _FAINT),
        *(
            f"{pen.paint(label.rjust(gutter), _FAINT)}  {line}"
            for label, line in zip(down, lines, strict=True)
        ),
        *(pen.paint(note, _FAINT) for note in scene.notes(words)),
    ]


def _cell(scene: Scene, cell: Cell, pen: _Pen) -> str:
    marks = scene.marks.get(cell)
    sign = pen.paint(_SIGNS[marks[0]], _BOLD) if marks else " "
    return pen.piece(scene.pieces.get(cell), _blank(scene, cell)) + sign


def _blank(scene: Scene, cell: Cell) -> str:
    if scene.is_start(cell):
        return "<>"
    if premium := scene.premium(cell):
        return f"${premium}" if premium < 10 else "$$"
    return " -" if scene.is_off_mat(cell) else " ."


def _players(state: State, names: list[str], pen: _Pen, words: Words) -> list[str]:
    scores = [words.number(score) for score in state.scores]
    name_room, score_room = max(map(width, names)), max(map(width, scores))
    active = active_seats(state)
    lines = []
    for seat, name in enumerate(names):
        gap = name_room - width(name) + 2 + score_room - width(scores[seat])
        label = name + " " * gap + scores[seat]
        label = pen.paint(f"> {label}", _BOLD) if seat in active else f"  {label}"
        hand = pen.row(faces_of(state.hands[seat]))
        if seat == state.seat and state.aside:
            aside = words.say("player.aside", pieces=pen.row(faces_of(state.aside)))
            hand = f"{hand} ({aside})".lstrip()
        if seat in state.resigned:
            hand += f" ({words.say('player.resigned')})"
        lines.append(f"{label}  {hand}")
    return [*lines, status(state, names, words)]
