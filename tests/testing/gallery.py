"""Plausible wrong scorers, validators and end detectors, and the properties that catch them.

Each is a right program with one slip in it. `benchmarks/mistakes.py` measures how well the kit
finds them. `fewest` counts the pieces on the board and in the play, in the smallest case known in
which every hand is full while the bag lasts and the board covers any mat's start.
"""

from collections.abc import Callable
from typing import NamedTuple

from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT
from qwirkle_rules import testing

ACROSS, DOWN = (1, 0), (0, 1)


def run(grid, cell, step, signs=(1, -1)):
    cells = {cell}
    for sign in signs:
        x, y = cell
        while (x := x + sign * step[0], y := y + sign * step[1]) in grid:
            cells.add((x, y))
    return tuple(sorted(cells))


class Program:
    """A user's own Qwirkle program, which is right. Each mistake below overrides a part of it."""

    def __init__(self, state, move):
        self.state, self.move, self.rules = state, move, state.variant.rules
        self.new = dict(move.tiles) if isinstance(move, qr.Place) else {}
        self.grid = dict(state.board) | self.new
        self.hand = state.hands[state.seat]
        self.along = DOWN if len({y for _, y in self.new}) > 1 else ACROSS

    def lines(self):
        runs = {run(self.grid, cell, step) for cell in self.new for step in (ACROSS, DOWN)}
        return [cells for cells in runs if len(cells) > 1]

    # Scoring

    def points(self):
        if not self.new:
            return 0
        return self.lengths() + 6 * self.qwirkles() + 6 * self.goes_out()

    def lengths(self):
        return sum(map(len, self.lines())) or 1

    def qwirkles(self):
        return sum(len(line) == 6 for line in self.lines())

    def goes_out(self):
        return len(self.new) == len(self.hand) and self.state.bag_size == 0

    # Validating

    def allows(self):
        is_free = self.is_free() and self.is_on_the_mat()
        is_shaped = self.is_straight() and self.has_no_gap() and self.touches()
        return is_free and is_shaped and all(map(self.is_good, self.lines_to_check()))

    def is_free(self):
        return self.new.keys().isdisjoint(self.state.board)

    def is_on_the_mat(self):
        return not self.rules.mat or all(cell in self.rules.mat for cell in self.new)

    def is_straight(self):
        return any(len(set(axis)) == 1 for axis in zip(*self.new, strict=True))

    def has_no_gap(self):
        return set(self.new) <= set(run(self.grid, min(self.new), self.along))

    def touches(self):
        return not self.state.board or any(map(self.is_beside_the_board, self.new))

    def is_beside_the_board(self, cell):
        return any(abs(x - cell.x) + abs(y - cell.y) == 1 for x, y in self.state.board)

    def lines_to_check(self):
        return self.lines()

    def is_good(self, line):
        tiles = [self.grid[cell] for cell in line]
        is_group = len({t.color for t in tiles}) == 1 or len({t.shape for t in tiles}) == 1
        return is_group and len(set(tiles)) == len(tiles)

    # Ending a game of Tiles, rolling, and choosing a play

    def result(self):
        return (self.ending(), self.winners()) if self.ending() else None

    def ending(self):
        if self.new and self.goes_out():
            return "went_out"
        if self.new and self.is_blocked():
            return "blocked"
        return "stalled" if self.has_stalled() else None

    def is_blocked(self):
        return not self.could_place([*self.held_afterwards(), *self.state.unseen])

    def could_place(self, tiles):
        return any(set(tiles) & set(some) for some in qr.open_cells(qr.Board(self.grid)).values())

    def held_afterwards(self):
        others = [hand for seat, hand in enumerate(self.state.hands) if seat != self.state.seat]
        return [t for hand in [*others, self.hand.without(self.new.values())] for t in hand.tiles]

    def has_stalled(self):
        return not self.new and self.state.idle_turns + 1 >= 10 * len(self.seats_left())

    def seats_left(self):
        return [seat for seat in range(len(self.state.hands)) if seat not in self.state.resigned]

    def scores(self):
        gained = {self.state.seat: self.points()}
        return [points + gained.get(seat, 0) for seat, points in enumerate(self.state.scores)]

    def winners(self):
        scores, seats = self.scores(), self.seats_left()
        return tuple(seat for seat in seats if scores[seat] == max(scores[s] for s in seats))

    def holds(self, tiles):
        return all(self.hand.tiles.count(tile) >= tiles.count(tile) for tile in tiles)

    def is_blocked_in_cubes(self):
        held = [tile for hand in self.state.hands for tile in hand.tiles]
        return not self.could_place([face for cube in held for face in self.rules.faces(cube)])

    def must_roll_again(self):
        """Say whether a re-roll whose cubes all land as they were is followed by another."""
        return not qr.placements(self.state.board, self.hand.tiles)

    def may_rely_on_going_out(self):
        """Say whether a bot may take any best way to go out without looking at other plays."""
        return False


# The properties. Each says whether a program agrees with the engine on a state and a move.


def scores_alike(program, state, move):
    gained = qr.apply(state, move).scores[state.seat] - state.scores[state.seat]
    return program(state, move).points() == gained


def validates_alike(program, state, move):
    if not isinstance(move, qr.Place) or not move.tiles:
        return True
    refusal = qr.check_placement(state.board, move, variant=state.variant)
    if refusal and refusal.reason == "misses_start":
        return True
    return program(state, move).allows() == (refusal is None)


def ends_alike(program, state, move):
    found = qr.outcome(qr.play(qr.resume(state, seed=0), move).state)
    return program(state, move).result() == (found and (found.reason, found.winners))


def rolls_alike(program, state, move):
    if not isinstance(move, qr.Reroll) or not state.board:
        return True
    after = qr.apply(state, move)
    for tile in move.tiles:
        after = qr.apply(after, qr.Rolled(tile))
    return program(state, move).must_roll_again() == (after.phase is qr.Phase.ROLL)


def trades_alike(program, state, move):
    refusal = qr.check(state, move)
    if not isinstance(move, qr.Exchange | qr.Reroll) or refusal.reason != "not_in_hand":
        return True
    return not program(state, move).holds(move.tiles)


def blocks_alike(program, state, move):
    after = qr.play(qr.resume(state, seed=0), move).state
    found = qr.outcome(after)
    if not after.board or (found and found.reason != "blocked") or after.resigned:
        return True
    return program(after, qr.Pass()).is_blocked_in_cubes() == bool(found)


def finds_the_best_play(program, state, move):
    if state.bag_size or not program(state, move).may_rely_on_going_out():
        return True
    plays = qr.best_plays(state)
    held = state.hands[state.seat]
    if len(held) > held.largest_group:
        return True
    out = next((play for play in plays if len(play.place.tiles) == len(held)), None)
    return not out or out.points == plays[0].points


def illegal_moves(variant):
    """Draw a state as `turns` builds it, and an illegal move in it."""
    return testing.turns(variant).flatmap(
        lambda turn: st.tuples(st.just(turn[0]), testing.illegal_moves(turn[0]))
    )


class Mistake(NamedTuple):
    program: type[Program]
    agrees: Callable
    fewest: int
    variant: qr.Variant
    source: Callable

    def shows_in(self, case):
        return not self.agrees(self.program, *case)


GALLERY = {}


def mistake(agrees, *, fewest, variant=qr.TILES, source=testing.turns):
    def hang(program):
        GALLERY[program.__name__] = Mistake(program, agrees, fewest, variant, source)
        return program

    return hang


def size_of(case):
    state, move = case
    return len(state.board) + (len(move.tiles) if isinstance(move, qr.Place) else 0)


@mistake(scores_alike, fewest=11)
class OneQwirkleAtMost(Program):
    def qwirkles(self):
        return min(super().qwirkles(), 1)


@mistake(scores_alike, fewest=16)
class TwoQwirklesAtMost(Program):
    def qwirkles(self):
        return min(super().qwirkles(), 2)


@mistake(scores_alike, fewest=7)
class NoQwirkleAcrossThePlay(Program):
    def qwirkles(self):
        if len(self.new) == 1:
            return super().qwirkles()
        return len(run(self.grid, min(self.new), self.along)) == 6


@mistake(scores_alike, fewest=6)
class CountsAJoiningTileTwice(Program):
    def lengths(self):
        old = self.state.board
        joins = sum(
            (x - dx, y - dy) in old and (x + dx, y + dy) in old
            for x, y in self.new
            for dx, dy in (ACROSS, DOWN)
        )
        return super().lengths() + joins


@mistake(scores_alike, fewest=6)
class GoesOutWithABag(Program):
    def goes_out(self):
        return len(self.new) == len(self.hand)


@mistake(scores_alike, fewest=6, variant=qr.CUBES)
class NoFinishingBonusOnTopOfAQwirkle(Program):
    def goes_out(self):
        return super().goes_out() and not self.qwirkles()


@mistake(scores_alike, fewest=3)
class CountsLinesOfTheSameTilesOnce(Program):
    def lines(self):
        return list(
            {frozenset(map(self.grid.get, line)): line for line in super().lines()}.values()
        )


@mistake(validates_alike, fewest=3)
class TakesStraddlingForAGap(Program):
    def has_no_gap(self):
        return set(self.new) == set(run(self.new, min(self.new), self.along))


@mistake(validates_alike, fewest=9, variant=PREMIUM_MAT)
class TheMatEndsACellEarly(Program):
    def is_on_the_mat(self):
        return all(0 < number < 14 for cell in self.new for number in cell)


@mistake(validates_alike, fewest=6, source=testing.illegal_turns)
class ChecksEachSideOfAJoinAlone(Program):
    def lines_to_check(self):
        if len(self.new) > 1:
            return self.lines()
        (cell,) = self.new
        return [run(self.grid, cell, way, [sign]) for way in (ACROSS, DOWN) for sign in (1, -1)]


@mistake(validates_alike, fewest=3, source=testing.illegal_turns)
class IgnoresCrossLines(Program):
    def lines_to_check(self):
        return [line for line in self.lines() if set(self.new) <= set(line)]


@mistake(validates_alike, fewest=2, source=testing.illegal_turns, variant=qr.CUBES)
class LetsCornersTouch(Program):
    def is_beside_the_board(self, cell):
        return any(max(abs(x - cell.x), abs(y - cell.y)) == 1 for x, y in self.state.board)


@mistake(validates_alike, fewest=2, source=testing.illegal_turns)
class AllowsGaps(Program):
    def has_no_gap(self):
        return True


@mistake(validates_alike, fewest=4, source=testing.illegal_turns)
class ChecksCrossLinesAtTheEndsOnly(Program):
    def lines_to_check(self):
        ends = {min(self.new), max(self.new)}
        return [line for line in self.lines() if ends & set(line)]


@mistake(validates_alike, fewest=5, source=testing.illegal_turns)
class AllowsAGapIfEveryTileTouches(Program):
    def has_no_gap(self):
        return super().has_no_gap() or all(map(self.is_beside_the_board, self.new))


@mistake(validates_alike, fewest=3, source=testing.illegal_turns)
class ChecksOnlyThatTheFirstCellIsFree(Program):
    def is_free(self):
        return min(self.new) not in self.state.board


@mistake(validates_alike, fewest=3, source=testing.illegal_turns)
class LooksOneCellAheadForAGap(Program):
    def has_no_gap(self):
        dx, dy = self.along
        return all((x + dx, y + dy) in self.grid for x, y in sorted(self.new)[:-1])


@mistake(validates_alike, fewest=4)
class OnlyAnEndOfThePlayMayTouch(Program):
    def touches(self):
        ends = min(self.new), max(self.new)
        return not self.state.board or any(map(self.is_beside_the_board, ends))


@mistake(scores_alike, fewest=7)
class ScoresOneSideOfACrossLine(Program):
    def lines(self):
        if len(self.new) == 1:
            return super().lines()
        sides = [
            [run(self.grid, at, self.along[::-1], [way]) for way in (1, -1)] for at in self.new
        ]
        lines = [run(self.grid, min(self.new), self.along), *(max(two, key=len) for two in sides)]
        return [line for line in lines if len(line) > 1]


@mistake(trades_alike, fewest=0, source=illegal_moves, variant=qr.CUBES)
class TakesTheHandForASet(Program):
    def holds(self, tiles):
        return set(tiles) <= set(self.hand.tiles)


@mistake(blocks_alike, fewest=4, variant=qr.CUBES)
class WaitsForCubesInTheBag(Program):
    def is_blocked_in_cubes(self):
        faces = [face for cube in self.state.unseen for face in self.rules.faces(cube)]
        return super().is_blocked_in_cubes() and not self.could_place(faces)


@mistake(ends_alike, fewest=2)
class EndsWhenTheBagIsEmpty(Program):
    def ending(self):
        takes_the_last = 0 < self.state.bag_size <= len(self.new)
        return super().ending() or ("went_out" if takes_the_last else None)


@mistake(ends_alike, fewest=2)
class BlockedOnlyWithAnEmptyBag(Program):
    def is_blocked(self):
        return not self.state.bag_size and super().is_blocked()


@mistake(ends_alike, fewest=1)
class BlockedThoughTheBagCouldHelp(Program):
    def is_blocked(self):
        return not self.could_place(self.held_afterwards())


@mistake(ends_alike, fewest=1)
class StallsATurnLate(Program):
    def has_stalled(self):
        return not self.new and self.state.idle_turns >= 10 * len(self.seats_left())


@mistake(ends_alike, fewest=1)
class OneWinnerInATie(Program):
    def winners(self):
        return super().winners()[:1]


@mistake(ends_alike, fewest=1)
class AResignedPlayerCanWin(Program):
    def winners(self):
        scores = self.scores()
        return tuple(seat for seat, points in enumerate(scores) if points == max(scores))


@mistake(rolls_alike, fewest=1, variant=qr.CUBES)
class NeverForcesARoll(Program):
    def must_roll_again(self):
        return False


@mistake(finds_the_best_play, fewest=10)
class GoingOutIsAlwaysBest(Program):
    def may_rely_on_going_out(self):
        return True
