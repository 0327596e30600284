"""Setting a pattern down on a variant's table, and growing a board around it."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from qwirkle_rules import (
    Board,
    Cell,
    IllegalMoveError,
    InvalidPositionError,
    Place,
    Variant,
    check_placement,
    placed,
    transform,
)
from qwirkle_rules.testing._strategies.arguments import faces_of
from qwirkle_rules.testing._strategies.builder import BoardBuilder, Stock, from_index, origins_for
from qwirkle_rules.testing._strategies.cells import line_ends, nearest_first
from qwirkle_rules.testing._turns.patterns import REDRAWN, Pattern, Pieces
from qwirkle_rules.testing._turns.sketches import Sketch, UnfitError, columns_of

_SYMMETRIES = tuple(product((False, True), range(4)))


class Parameters(NamedTuple):
    """Any numbers mean some turn, and the defaults the simplest."""

    growth: bytes = b""  # a piece for each byte, away from the lines of the play
    sketch: bytes = b""  # how to draw the lines of the play afresh, if at all
    labels: int = 0  # which colors and shapes stand for those of the picture
    symmetry: int = 0
    spot: int = 0  # where on the table the play goes
    players: int = 0
    seat: int = 0
    luck: int = 0  # the rest of the hands, the bag and the scores

    def ever_simpler(self) -> Iterator["Parameters"]:
        """Yield these choices, and then those to fall back on, so that nothing is filtered out."""
        yield self
        yield self._replace(sketch=b"")
        yield self._replace(sketch=b"", growth=b"")
        yield Parameters(symmetry=self.symmetry, players=self.players, seat=self.seat)
        yield Parameters()


class Layout:
    """A board and a play on it, whose pieces are out of the supply."""

    def __init__(self, builder: BoardBuilder, pattern: Pattern) -> None:
        self.builder = builder
        self.play = dict(pattern.new)
        self.tempting = dict(pattern.tempting)
        for tile in (*self.play.values(), *self.tempting.values()):
            builder.supply.remove(tile)

    @property
    def after(self) -> Board:
        """The board with the play on it."""
        return placed(self.builder.board, Place(self.play))

    def surround(self, steps: bytes) -> bool:
        """Grow the board but none of the play's lines. Say whether it covers any mat's start."""
        builder, rules = self.builder, self.builder.variant.rules
        if not builder.board:
            return True
        cells = [*self.play, *self.tempting]
        builder.keep_clear = {*cells, *line_ends({*builder.board, *cells}, cells)}
        while rules.mat and rules.mat.start not in builder.board:
            if not builder.lay_toward(rules.mat.start, len(builder.board)) or self._is_short():
                return False
        for step in steps:
            if self._is_short() or not builder.lay_near(step, step // 7, room=1):
                break
        return True

    def _is_short(self) -> bool:
        rules = self.builder.variant.rules
        return len(self.builder.supply) <= rules.min_players * rules.hand_size


def layout_of(
    variant: Variant, picture: str, choices: Parameters, target: Cell | None = None
) -> Layout:
    """Return a picture as a layout whose play is legal and covers `target`."""
    sketch = Sketch(variant, choices.labels)
    pattern = _in_own_tiles(Pattern.of(picture), sketch)
    if not _is_sound(pattern, variant):
        raise UnfitError
    if choices.sketch and picture in REDRAWN:
        sketch.draw(columns_of(pattern, choices.labels), choices.sketch)
        pattern = sketch.connected()
    return lay_out(variant, pattern, choices, target)


def lay_out(
    variant: Variant,
    pattern: Pattern,
    choices: Parameters,
    target: Cell | None,
    reason: str | None = None,
) -> Layout:
    """Return a layout whose play covers `target`, and is refused for a `reason` or is legal."""
    origins = origins_for(variant)
    origin = origins[choices.spot % len(origins)]
    for moved in _positions(pattern, choices.symmetry, origin, target):
        layout = _set_down(moved, variant, origin, reason)
        if layout and layout.surround(choices.growth):
            return layout
    raise UnfitError


def _in_own_tiles(pattern: Pattern, sketch: Sketch) -> Pattern:
    """Relabel a pattern as a sketch would, and drop what the variant has no room for."""
    variant = sketch.variant
    cells = product(range(sketch.width), range(sketch.height))
    grid = {6 * y + x: sketch.usual_face(Cell(x, y)) for x, y in cells}
    faces = faces_of(variant)
    own = {index: face for index, face in grid.items() if face in faces}
    old, new, tempting = pattern.changed(
        lambda part: {cell: own[tile.index] for cell, tile in part.items() if tile.index in own}
    )
    room = variant.rules.hand_size - len(tempting)
    return Pattern(old, dict(list(new.items())[:room]), tempting)


def _is_sound(pattern: Pattern, variant: Variant) -> bool:
    """Say whether the supply has a pattern's pieces, and they still hold together."""
    try:
        placed(Board(pattern.old), Place(pattern.new))
    except (InvalidPositionError, IllegalMoveError):
        return False
    return Stock(variant).has_all(tile for part in pattern for tile in part.values())


def _positions(
    pattern: Pattern, symmetry: int, origin: Cell, target: Cell | None
) -> Iterator[Pattern]:
    """Yield a pattern turned every way, with a new piece on `target` or an old one on `origin`."""
    cells = list(pattern.new if target else pattern.old or pattern.new)
    middle = Cell(*(sum(axis) // len(cells) for axis in zip(*cells, strict=True)))
    anchors = dict.fromkeys([cells[0], nearest_first(cells, middle)[0], cells[-1]])
    for anchor, (mirror, turns) in product(anchors, from_index(_SYMMETRIES, symmetry)):
        yield pattern.changed(partial(_moved, anchor, target or origin, mirror, turns))


def _moved(anchor: Cell, goal: Cell, mirror: bool, turns: int, pieces: Pieces) -> Pieces:
    about_anchor = transform(Place(pieces), shift=(-anchor.x, -anchor.y))
    return dict(transform(about_anchor, mirror=mirror, quarter_turns=turns, shift=goal).tiles)


def _set_down(
    pattern: Pattern, variant: Variant, origin: Cell, reason: str | None
) -> Layout | None:
    mat, builder = variant.rules.mat, BoardBuilder(variant, origin)
    if mat and not all(cell in mat for cell in (*pattern.old, *pattern.tempting)):
        return None
    if not builder.lay_all(Board(pattern.old)):
        return None
    violation = check_placement(builder.board, Place(pattern.new), variant=variant)
    return Layout(builder, pattern) if (violation and violation.reason) == reason else None
