"""The parts of an SVG picture: the grid, a row of pieces, and the players."""

from collections.abc import Sequence

from qwirkle_rules import Cell, State, Tile, hand_sizes
from qwirkle_rules._support.arguments import number_text
from qwirkle_rules._support.text import width
from qwirkle_rules.render._artwork import PITCH, Artist
from qwirkle_rules.render._markup import FAINT_INK, INK, Panel, element, label, moved, square
from qwirkle_rules.render._scene import Mark, Scene, faces_of
from qwirkle_rules.render._seats import active_seats, shortened, status
from qwirkle_rules.render._words import Words

_GUTTER = 24
_LINE = 18
_GAP = 10
_CARD_HEIGHT = 76
_SMALL = 0.7  # the scale of the pieces on a player's card
_EMPTY = square(44, rx=6, fill="#ebe4d3")
_PREMIUM = square(44, rx=6, fill="#e9c9a0")
_OFF_MAT = square(44, fill_opacity=0)
_START = element("circle", r=18, fill="none", stroke=FAINT_INK, stroke_width=2)
_GOLD, _GREEN, _BLUE, _RED = "#f5b81f", "#23794a", "#2377e0", "#d1202a"

# Each mark differs from the others in form as well as in hue.
_BENEATH: dict[Mark, str] = {
    "last": square(52, rx=9, fill=_GOLD),
    "draft": square(49, rx=8, fill="#cfe3fb", stroke=_BLUE, stroke_width=3, stroke_dasharray="6 3"),
    "violation": square(52, rx=9, fill=_RED),
}
_ABOVE: dict[Mark, str] = {
    "candidate": (
        square(40, rx=6, fill="#79d69a", fill_opacity=0.35, stroke=_GREEN, stroke_width=1.5)
        + element("circle", r=4, fill=_GREEN)
    ),
    "violation": moved(
        15,
        -15,
        element("circle", r=8, fill=_RED, stroke="#fff", stroke_width=1.5),
        element("path", d="M0-4v4M0 4v.1", stroke="#fff", stroke_width=2.2, stroke_linecap="round"),
    ),
}


def grid(scene: Scene, artist: Artist, words: Words, coordinates: bool) -> Panel:
    """Draw a board, as an ARIA grid with a row of cells for each of its rows."""
    columns, rows = scene.columns.span, scene.rows.span
    edge = _GUTTER if coordinates else 0

    def center(cell: Cell) -> tuple[int, int]:
        # Counted from the corner, since a renderer's floats cannot hold a far-off coordinate.
        return PITCH * (cell.x - columns.start), PITCH * (cell.y - rows.start)

    halos = [
        moved(*center(cell), halo)
        for mark, halo in _BENEATH.items()
        for cell in sorted(scene.marks)
        if mark in scene.marks[cell]
    ]
    lines = [
        element(
            "g",
            *(_cell(scene, Cell(x, y), center(Cell(x, y)), artist, words) for x in columns),
            role="row",
        )
        for y in rows
    ]
    notes = scene.notes(words) if coordinates else []
    behind = [*halos, *(_labels(scene) if coordinates else [])]
    markup = moved(
        edge + PITCH // 2,
        edge + PITCH // 2,
        element("g", *behind, aria_hidden="true"),
        element("g", *lines, role="grid", aria_label=words.say("title.board")),
    )
    right, bottom = edge + PITCH * len(columns), edge + PITCH * len(rows)
    for note in notes:
        bottom += _LINE
        right = max(right, edge + 8 * width(note))
        markup += label(note, edge + 2, bottom - 3, font_size=12, fill=FAINT_INK)
    return Panel(markup, right + edge // 3, bottom + edge // 3)


def _labels(scene: Scene) -> list[str]:
    out = -PITCH // 2 - 7
    across = [label(text, PITCH * n, out) for n, text in enumerate(scene.columns.labels)]
    down = [label(text, out, PITCH * n + 4) for n, text in enumerate(scene.rows.labels)]
    return [
        element("g", *labels, font_size=12, fill=FAINT_INK, text_anchor=anchor)
        for labels, anchor in ((across, "middle"), (down, "end"))
    ]


def _cell(scene: Scene, cell: Cell, center: tuple[int, int], artist: Artist, words: Words) -> str:
    tile, marks = scene.pieces.get(cell), scene.marks.get(cell, [])
    return moved(
        *center,
        artist.piece(tile) if tile else _empty(scene, cell),
        *(drawing for mark, drawing in _ABOVE.items() if mark in marks),
        role="gridcell",
        aria_label=_spoken(scene, cell, words),
        data_x=number_text(cell.x),
        data_y=number_text(cell.y),
        data_tile=tile and tile.code,
        data_mark=" ".join(marks) or None,
        data_premium=scene.premium(cell) or None,
    )


def _spoken(scene: Scene, cell: Cell, words: Words) -> str:
    if tile := scene.pieces.get(cell):
        phrases = [words.say("cell", tile=words.tile(tile), x=cell.x, y=cell.y)]
    else:
        phrases = [words.say("cell.empty", x=cell.x, y=cell.y)]
        if scene.is_off_mat(cell):
            phrases.append(words.say("mat.off"))
        if scene.is_start(cell):
            phrases.append(words.say("mat.start"))
        if premium := scene.premium(cell):
            phrases.append(words.say("mat.premium", points=premium))
    return words.phrases(
        phrases + [words.say(f"mark.{mark}") for mark in scene.marks.get(cell, [])]
    )


def _empty(scene: Scene, cell: Cell) -> str:
    if scene.is_off_mat(cell):
        return _OFF_MAT
    start = _START if scene.is_start(cell) else ""
    if not (premium := scene.premium(cell)):
        return _EMPTY + start
    is_lit = "candidate" in scene.marks.get(cell, [])  # Its dot takes the middle of the cell.
    size = 11 if is_lit or premium >= 100 else 16
    y = -7 if is_lit else size / 3
    points = label(f"+{premium}", 0, y, font_size=size, font_weight=700, text_anchor="middle")
    return _PREMIUM + start + points


def row(faces: Sequence[Tile | None], artist: Artist, words: Words) -> Panel:
    """Draw pieces side by side."""
    pieces = [
        moved(
            PITCH * index + PITCH // 2,
            PITCH // 2,
            artist.piece(face),
            role="img",
            aria_label=words.tile(face),
            data_index=index,
            data_tile=face.code if face else "?",
        )
        for index, face in enumerate(faces)
    ]
    return Panel("".join(pieces), PITCH * max(1, len(faces)), PITCH)


def players(state: State, names: list[str], artist: Artist, words: Words, room: int) -> Panel:
    """Draw a card for each player and a line on the turn, in `room` if two cards fit in it."""
    seats = len(names)
    slots = max(6, *hand_sizes(state.variant))
    least = round(slots * PITCH * _SMALL) + 3 * _GAP
    news = status(state, names, words)
    room = max(room, min(seats, 2) * (least + _GAP) - _GAP, 8 * width(news))
    abreast = min(seats, (room + _GAP) // (least + _GAP))
    deep = -(-seats // abreast)
    abreast = -(-seats // deep)  # Four cards go two and two, not three and one.
    wide = (room + _GAP) // abreast - _GAP
    cards = [
        moved(
            seat % abreast * (wide + _GAP),
            seat // abreast * (_CARD_HEIGHT + _GAP),
            _card(state, seat, name, artist, words, wide),
            role="group",
            aria_label=_introduction(state, seat, name, words),
            opacity=0.5 if seat in state.resigned else None,
            data_seat=seat,
        )
        for seat, name in enumerate(names)
    ]
    bottom = deep * (_CARD_HEIGHT + _GAP) + _LINE
    line = label(news, room / 2, bottom - 5, font_size=13, text_anchor="middle", fill=FAINT_INK)
    return Panel("".join(cards) + line, room, bottom)


def _introduction(state: State, seat: int, name: str, words: Words) -> str:
    player = words.say("player", name=name, points=state.scores[seat])
    return (
        words.phrases([player, words.say("player.resigned")]) if seat in state.resigned else player
    )


def _card(state: State, seat: int, name: str, artist: Artist, words: Words, wide: int) -> str:
    active = seat in active_seats(state)
    card = element(
        "rect",
        width=wide,
        height=_CARD_HEIGHT,
        rx=10,
        fill="#fffdf7",
        stroke=INK if active else "#ddd4bd",
        stroke_width=2 if active else 1,
    )
    points = words.number(state.scores[seat])
    score = label(points, wide - 12, 24, font_size=18, font_weight=700, text_anchor="end")
    room = max(36, wide - 32 - 13 * len(points))
    # The font is the viewer's, so the name's width is a guess. An inner picture clips the rest.
    heading = label(shortened(name, room // 9), 0, 23, font_size=14, font_weight=600)
    title = element("svg", heading, x=12, width=room, height=30)
    hand = row(faces_of(state.hands[seat]), artist, words).markup
    if seat == state.seat and state.aside:
        aside = row(faces_of(state.aside), artist, words).markup
        left = PITCH * len(state.hands[seat]) + _GAP
        hand += moved(
            left, 0, aside, opacity=0.45, role="group", aria_label=words.say("title.aside")
        )
    pieces = element("g", hand, transform=f"translate(10 33) scale({_SMALL})")
    return card + title + score + pieces
