"""Setting a figure down on a variant's table, and growing a board around it."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random

from qwirkle_rules import (
    Board,
    Cell,
    IllegalMoveError,
    InvalidPositionError,
    Place,
    Tile,
    Variant,
    check_placement,
    open_cells,
    placed,
    transform,
)
from qwirkle_rules.testing._arguments import faces_of, traits_of
from qwirkle_rules.testing._cells import line_ends, nearest_first
from qwirkle_rules.testing._choices import Choices
from qwirkle_rules.testing._figures import Figure, Pieces
from qwirkle_rules.testing._laying import Layer, Stock, from_index, origins_for

_SYMMETRIES = tuple(product((False, True), range(4)))


class Scene:
    """A board and a legal play on it, whose pieces are out of the supply."""

    def __init__(self, layer: Layer, figure: Figure) -> None:
        self.layer = layer
        self.play = dict(figure.new)
        self.tempting = dict(figure.tempting)
        for tile in (*self.play.values(), *self.tempting.values()):
            layer.supply.remove(tile)

    @property
    def after(self) -> Board:
        """The board with the play on it."""
        return placed(self.layer.board, Place(self.play))

    def stretch(self, step: int) -> None:
        """Add a piece at an end of one of the play's lines: to the play if `step` is odd."""
        layer, after = self.layer, self.after
        if step % 2 == 0 and not layer.board:
            return  # An opening stays one.
        fitting = open_cells(after)
        for cell in from_index(line_ends(after, self.play), step // 2):
            for face in from_index(list(filter(layer.supply.has, fitting[cell])), step // 8):
                if self._add_to_play(cell, face) if step % 2 else layer.lay({cell: face}):
                    return

    def surround(self, steps: bytes) -> bool:
        """Grow the board but none of the play's lines. Say whether it covers any mat's start."""
        layer, rules = self.layer, self.layer.variant.rules
        if not layer.board:
            return True
        cells = [*self.play, *self.tempting]
        layer.keep_clear = {*cells, *line_ends({*layer.board, *cells}, cells)}
        while rules.mat and rules.mat.start not in layer.board:
            if not layer.lay_toward(rules.mat.start, len(layer.board)) or self._is_short():
                return False
        for step in steps:
            if self._is_short() or not layer.lay_near(step, step // 7, room=1):
                break
        return True

    def _is_short(self) -> bool:
        rules = self.layer.variant.rules
        return len(self.layer.supply) <= rules.min_players * rules.hand_size

    def _add_to_play(self, cell: Cell, face: Tile) -> bool:
        variant, longer = self.layer.variant, self.play | {cell: face}
        if len(longer) + len(self.tempting) > variant.rules.hand_size:
            return False
        if check_placement(self.layer.board, Place(longer), variant=variant):
            return False
        self.layer.supply.remove(face)
        self.play = longer
        return True


def scene_of(
    variant: Variant, picture: str, choices: Choices, target: Cell | None = None
) -> Scene | None:
    """Return a picture as a scene whose play covers `target`, or `None` if there is no room."""
    figure = _in_own_tiles(Figure.of(picture), variant, choices.labels)
    if not _is_sound(figure, variant):
        return None
    origins = origins_for(variant)
    origin = origins[choices.spot % len(origins)]
    for moved in _positions(figure, choices.symmetry, origin, target):
        if scene := _set_down(moved, variant, origin):
            for step in choices.stretches:
                scene.stretch(step)
            if scene.surround(choices.growth):
                return scene
    return None


def _in_own_tiles(figure: Figure, variant: Variant, labels: int) -> Figure:
    """Relabel a figure at random, and drop what the variant's pieces and hands have no room for."""
    faces = set(faces_of(variant))
    colors, shapes = traits_of(faces)
    if labels:
        shuffle = Random(labels).shuffle
        shuffle(colors)
        shuffle(shapes)
    # A picture's rows are of one color. They become rows of one shape at random, or to be longer.
    swap = labels % 2 == 1 if len(colors) == len(shapes) else len(colors) > len(shapes)
    own = {}
    for (row, color), (column, shape) in product(enumerate(colors), enumerate(shapes)):
        if Tile(color, shape) in faces:
            own[6 * column + row if swap else 6 * row + column] = Tile(color, shape)
    old, new, tempting = figure.changed(
        lambda part: {cell: own[tile.index] for cell, tile in part.items() if tile.index in own}
    )
    room = variant.rules.hand_size - len(tempting)
    return Figure(old, dict(list(new.items())[:room]), tempting)


def _is_sound(figure: Figure, variant: Variant) -> bool:
    """Say whether the supply has a figure's pieces, and they still hold together."""
    try:
        placed(Board(figure.old), Place(figure.new))
    except (InvalidPositionError, IllegalMoveError):
        return False
    return Stock(variant).has_all(tile for part in figure for tile in part.values())


def _positions(
    figure: Figure, symmetry: int, origin: Cell, target: Cell | None
) -> Iterator[Figure]:
    """Yield a figure turned every way, with a new piece on `target` or an old one on `origin`."""
    cells = list(figure.new if target else figure.old or figure.new)
    middle = Cell(*(sum(axis) // len(cells) for axis in zip(*cells, strict=True)))
    anchors = dict.fromkeys([cells[0], nearest_first(cells, middle)[0], cells[-1]])
    for anchor, (mirror, turns) in product(anchors, from_index(_SYMMETRIES, symmetry)):
        yield figure.changed(partial(_moved, anchor, target or origin, mirror, turns))


def _moved(anchor: Cell, goal: Cell, mirror: bool, turns: int, pieces: Pieces) -> Pieces:
    about_anchor = transform(Place(pieces), shift=(-anchor.x, -anchor.y))
    return dict(transform(about_anchor, mirror=mirror, quarter_turns=turns, shift=goal).tiles)


def _set_down(figure: Figure, variant: Variant, origin: Cell) -> Scene | None:
    mat, layer = variant.rules.mat, Layer(variant, origin)
    if mat and not all(cell in mat for part in figure for cell in part):
        return None
    if not layer.lay_all(Board(figure.old)):
        return None
    if check_placement(layer.board, Place(figure.new), variant=variant):
        return None
    return Scene(layer, figure)
