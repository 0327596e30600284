"""The strategy for illegal moves.

Each reason has a family of candidates that holds an example whenever the state admits one. The
engine's `check` decides what each candidate is refused for, so no rule is restated here.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, combinations, cycle, islice, product
from typing import Any

from hypothesis import reject
from hypothesis import strategies as st

from qwirkle_rules import (
    ALL_TILES,
    Cell,
    Drew,
    Event,
    Exchange,
    Pass,
    Phase,
    Place,
    Reroll,
    Rolled,
    Starts,
    State,
    Tile,
    best_plays,
    check,
    open_cells,
    placements,
)
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules._support.arguments import require
from qwirkle_rules.testing._strategies.arguments import published_game, unknown_name
from qwirkle_rules.testing._strategies.builder import from_index
from qwirkle_rules.testing._strategies.cells import DIRECTIONS, beside, false_joins, line_ends
from qwirkle_rules.testing._strategies.printing import noted
from qwirkle_rules.testing._strategies.vetoes import vetoed_plays

_FAR = 10**6
_NEAR_MISSES = 100


class _Candidates:
    """The families of candidates in a state, each starting from a chosen cell and tile."""

    def __init__(self, state: State, cell_index: int = 0, tile_index: int = 0) -> None:
        self.state = state
        self.index = cell_index
        self.hand = state.hands[state.seat]
        self.taken = dict.fromkeys(from_index(list(state.board), cell_index))
        self.mat = state.variant.rules.mat
        start = self.mat.start if self.mat else Cell(0, 0)
        self.border = from_index(list(open_cells(state.board)) or [start], cell_index)
        self.directions = from_index(DIRECTIONS, cell_index)
        self.faces = from_index(ALL_TILES, tile_index)
        unseen = set(state.unseen) if self.hand.unknown else ()
        guesses = [
            face for piece in state.variant.rules.pieces if piece[0] in unseen for face in piece
        ]
        # Pieces that the mover holds or may hold. Known ones stand once for each copy.
        self.held = from_index(self.hand.tiles, tile_index) + from_index(guesses, tile_index)

    def of(self, reason: str) -> Iterable[Event]:
        """Return the family for a reason."""
        return _FAMILIES.get(reason, _Candidates.well_formed)(self)

    def in_turn(self, *events: Event) -> list[Event]:
        """Return events so that any of them may be the first."""
        return from_index(events, self.index)

    def run(self, start: Cell, direction: tuple[int, int], tiles: Iterable[Tile]) -> Place:
        """Return a play on the next empty cells in a direction."""
        (x, y), (dx, dy) = start, direction
        pieces = {}
        for tile in tiles:
            while (x, y) in self.taken or (x, y) in pieces:
                x, y = x + dx, y + dy
            pieces[x, y] = tile
        return Place(pieces)

    def runs(self, groups: Iterable[Sequence[Tile]]) -> Iterator[Place]:
        """Yield each group of tiles laid from each cell of the border, in each direction."""
        for tiles in groups:
            for cell, direction in product(self.border, self.directions[: 4 if tiles[1:] else 1]):
                yield self.run(cell, direction, tiles)

    def pairs(self) -> Iterable[tuple[Tile, ...]]:
        """Return the ways to take two pieces from the hand."""
        return dict.fromkeys(combinations(self.held, 2)) if len(self.hand) > 1 else ()

    def apart(self, offsets: Iterable[tuple[int, int]]) -> Iterator[Place]:
        """Yield two pieces, the second at an offset from the first."""
        for pair in islice(self.pairs(), 1):
            for (x, y), (dx, dy) in product(self.border, offsets):
                yield Place(zip([(x, y), (x + dx, y + dy)], pair, strict=True))

    def near_misses(self) -> Iterator[Place]:
        """Yield pieces that cannot join two runs, and a legal play with one piece changed."""
        if self.state.phase is not Phase.MOVE or self.hand.unknown:
            return
        if self.index % 3 == 0:
            yield from (Place([join]) for join in false_joins(self.state.board, self.held))
        if not (plays := best_plays(self.state)):
            return
        play = dict(plays[-1 - self.index * len(plays) // 256].place.tiles)
        ends = line_ends({*self.taken, *play}, play)
        spare = self.hand.without(play.values()).tiles
        changes = [(cell, cell, tile) for cell in (*ends, *play) for tile in spare]
        changes += [
            (cell, to, play[cell]) for cell in play for to in beside(cell) if to not in play
        ]
        for gone, cell, tile in from_index(changes, self.index)[:_NEAR_MISSES]:
            yield Place({at: face for at, face in play.items() if at != gone} | {cell: tile})

    def any_moves(self) -> Iterator[Event]:
        """Yield moves of every kind, whether they are allowed or not."""
        tiles = self.held[: len(self.hand)] or self.faces[:1]
        for size in range(1, len(tiles) + 1):
            some = tiles[:size]
            play = self.run(self.border[0], self.directions[0], some)
            yield from self.in_turn(play, Pass(), Exchange(some), Reroll(some))

    def untimely(self) -> Iterator[Event]:
        """Yield moves, and then outcomes of chance."""
        return chain(self.any_moves(), self.outcomes())

    def outcomes(self) -> Iterator[Event]:
        """Yield the outcomes of chance, whether they are possible or not."""
        seats = range(len(self.state.hands) + 1)
        return chain(map(Drew, self.faces), map(Rolled, self.faces), map(Starts, seats))

    def empty(self) -> list[Event]:
        """Return the moves that move nothing."""
        return self.in_turn(Place({}), Exchange(), Reroll([]))

    def foreign(self) -> Iterator[Event]:
        """Yield one copy too many of a held piece, and then more and more copies of each face."""
        for tile in self.held[: len(self.hand.tiles)] if self.index % 4 != 1 else ():
            too_many = [tile] * (self.hand.tiles.count(tile) + 1)
            yield from (Exchange(too_many), Reroll(too_many))
        for count, face in product(range(1, len(self.hand) + 2), self.faces):
            some = [face] * count
            play = self.run(self.border[0], self.directions[0], some)
            yield from self.in_turn(play, Exchange(some), Reroll(some))
        yield from map(Drew, self.faces)

    def on_top(self) -> Iterator[Event]:
        """Yield a piece on each taken cell."""
        return (Place({cell: tile}) for cell in self.taken for tile in self.held[:1])

    def not_straight(self) -> Iterator[Event]:
        """Yield two pieces that meet at a corner."""
        return self.apart([(dx - dy, dx + dy) for dx, dy in self.directions])

    def gapped(self) -> Iterator[Event]:
        """Yield two pieces with a cell between them."""
        return self.apart([(2 * dx, 2 * dy) for dx, dy in self.directions])

    def not_connected(self) -> Iterator[Event]:
        """Yield a piece one step beyond the border, which may touch the board at a corner."""
        cells = chain.from_iterable(map(beside, self.border))
        return (Place({cell: tile}) for cell in cells for tile in self.held[:1])

    def off_the_mat(self) -> Iterator[Event]:
        """Yield a piece beside the board, and then one just past the mat's corner."""
        cells = [*self.border, Cell(-1, 0)] if self.mat else []
        return (Place({cell: tile}) for cell in cells for tile in self.held[:1])

    def long(self) -> Iterator[Event]:
        """Yield single pieces, and then the whole hand in a line."""
        return self.runs([self.held[:1], self.held[: len(self.hand)]])

    def clashing(self) -> Iterator[Event]:
        """Yield single pieces, pairs, and longer plays that may bridge two old runs."""
        kinds = list(dict.fromkeys(self.held))
        singles = [[tile] for tile in kinds]
        twins = [[tile, tile] for tile in kinds] if self.hand.unknown else []
        pairs = (self.run(self.border[0], way, pair) for pair in self.pairs() for way in DIRECTIONS)
        longer = [kinds[:size] for size in range(2, min(len(kinds), len(self.hand)) + 1)]
        return chain(self.runs(singles), pairs, self.runs(twins), self.runs(longer))

    def well_formed(self) -> Iterator[Event]:
        """Yield the plays that the lines and any mat allow. An opening is tried far away too."""
        hands = [self.hand.tiles, *([tile] for tile in self.held[len(self.hand.tiles) :])]
        for hand in hands:
            plays = placements(self.state.board, hand, variant=published_game(self.state.variant))
            for index in from_index(range(len(plays)), self.index):
                yield plays[index]
                if not self.taken:
                    yield Place(((x + _FAR, y), tile) for (x, y), tile in plays[index].tiles)


# In the order in which `illegal_moves` shrinks.
_FAMILIES: dict[str, Callable[[_Candidates], Iterable[Event]]] = {
    "line_mismatch": _Candidates.clashing,
    "duplicate_in_line": _Candidates.clashing,
    "not_connected": _Candidates.not_connected,
    "cell_occupied": _Candidates.on_top,
    "not_straight": _Candidates.not_straight,
    "gap": _Candidates.gapped,
    "line_too_long": _Candidates.long,
    "not_in_hand": _Candidates.foreign,
    "empty_move": _Candidates.empty,
    "move_not_allowed": _Candidates.any_moves,
    "bag_too_small": _Candidates.any_moves,
    "opening_too_small": _Candidates.well_formed,
    "off_mat": _Candidates.off_the_mat,
    "misses_start": _Candidates.not_connected,
    "supply_exhausted": _Candidates.foreign,
    "impossible_outcome": _Candidates.outcomes,
    "wrong_phase": _Candidates.untimely,
    "game_over": _Candidates.untimely,
}
_VETOED = ""  # stands for any reason that is a variant's own


def illegal_moves(state: State, reason: str | None = None) -> st.SearchStrategy[Event]:
    """Generate what `check` refuses in a state, for one `reason` or for any that it admits.

    The strategy is empty if the state does not admit the reason, and a mistyped reason raises
    `QwirkleError`. While a player is to move it gives only moves, unless you ask for
    `wrong_phase`. While chance decides, it also gives outcomes that cannot happen. To test a
    validator of plays, use `illegal_turns`, which builds the board to suit the fault.

    >>> from hypothesis import find
    >>> red = [qr.Tile.parse("R1"), qr.Tile.parse("R2")]
    >>> state = qr.position(qr.TILES, board={(0, 0): red[0]}, hands=[red, red])
    >>> find(illegal_moves(state, "duplicate_in_line"), lambda move: True)
    Place(R1@-1,0)
    >>> illegal_moves(state, "line_too_long").is_empty
    True
    """
    require(state, State, "state")
    if reason is None:
        return noted(_illegal_moves(state, plausible_reasons(state)))
    require(reason, str, "reason")
    if _first_refused(state, _Candidates(state).of(reason), [reason]):
        return noted(_illegal_moves(state, [reason]))
    if reason not in _FAMILIES:
        known = known_reasons(state.variant)
        # A veto may have a reason that is too rare to have been seen, so only a likeness tells.
        may_be_rare = reason and "veto" in changed_methods(state.variant)
        is_alike = get_close_matches(reason[:40], known, cutoff=0.8)
        if reason not in known and (is_alike or not may_be_rare):
            raise unknown_name(reason, "reasons", known)
    return st.nothing()


def known_reasons(variant: Any) -> list[str]:
    """Return the engine's reasons for a refusal, and those that a veto is seen to give."""
    return [*_FAMILIES, *vetoed_plays(variant)]


def plausible_reasons(state: State) -> list[str]:
    """Leave out the families that could only be searched in vain."""
    if state.phase is Phase.OVER:
        return ["game_over"]
    if state.phase is not Phase.MOVE:
        return ["wrong_phase", "impossible_outcome", "supply_exhausted"]
    ruled_out = {"impossible_outcome", "wrong_phase", "game_over"}
    if state.board:
        ruled_out |= {"opening_too_small", "misses_start"}
    if not state.variant.rules.mat:
        ruled_out |= {"off_mat", "misses_start"}
    if not state.hands[state.seat].unknown:
        ruled_out.add("supply_exhausted")
    own = [_VETOED] if "veto" in changed_methods(state.variant) else []
    return [reason for reason in _FAMILIES if reason not in ruled_out] + own


@st.composite
def _illegal_moves(draw: st.DrawFn, state: State, reasons: list[str]) -> Event:
    # Given two draws of one kind, Hypothesis would spend most examples on the same few states.
    wish = draw(st.sampled_from([*islice(cycle(reasons), max(len(reasons), 8)), *[None] * 8]))
    start = draw(st.integers(0, 255))
    return nearest_refused(state, wish, tuple(reasons), start) or reject()


@lru_cache(maxsize=64)  # The shrinker asks again and again about one state.
def nearest_refused(
    state: State, wish: str | None, reasons: tuple[str, ...], start: int
) -> Event | None:
    """Return what is refused for the reason wished for, or the next. `None` wants a near miss."""
    candidates = _Candidates(state, start, start // 7)
    if wish is None and (event := _first_refused(state, candidates.near_misses(), reasons)):
        return event
    order = from_index(reasons, start if wish is None else reasons.index(wish))
    return next(filter(None, (_first_refused(state, candidates.of(r), [r]) for r in order)), None)


def _first_refused(state: State, events: Iterable[Event], reasons: Sequence[str]) -> Event | None:
    for event in events:
        found = check(state, event)
        if found and (
            found.reason in reasons or (_VETOED in reasons and found.reason not in _FAMILIES)
        ):
            return event
    return None
