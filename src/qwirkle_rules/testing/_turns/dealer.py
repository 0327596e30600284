"""Dealing the hands and the bag around a layout."""

from collections.abc import Callable
from operator import gt
from random import Random

from qwirkle_rules import Hand, Place, State, Tile, hand_sizes, position
from qwirkle_rules.testing._strategies.arguments import player_counts
from qwirkle_rules.testing._turns.layouts import Layout, Parameters
from qwirkle_rules.testing._turns.sketches import UnfitError

Wanted = Callable[[Tile], bool]

_SCORES = 30  # close enough for a turn to change the lead


def anything(face: Tile) -> bool:
    """Want every face."""
    return True


class Dealer:
    """Makes one state of a layout, in the way that a scenario asks for."""

    def __init__(self, layout: Layout, choices: Parameters) -> None:
        self.layout = layout
        self.place = Place(layout.play)
        self.variant = layout.builder.variant
        self.rules = self.variant.rules
        self._supply = layout.builder.supply
        self._random = Random(choices.luck) if choices.luck else None
        counts = player_counts(self.variant, None)
        self._players = counts[choices.players % len(counts)]
        self._seat = choices.seat
        self._next_has_resigned = self._players > 2 and self.below(5) == 4

    def below(self, count: int) -> int:
        """Return one of `range(count)`. In the simplest example that is always 0."""
        return self._random.randrange(count) if self._random else 0

    def let_the_next_player_resign(self) -> None:
        """Have that happen before the turn, with enough players for the game to go on."""
        enough = [count for count in player_counts(self.variant, None) if count >= 3]
        if not enough:
            raise UnfitError
        self._players = max(self._players, enough[0])
        self._next_has_resigned = True

    @property
    def turns_in_a_stall(self) -> int:
        """How many turns without a placement end the game."""
        return self.rules.stall_rounds * (self._players - self._next_has_resigned)

    def deal(
        self,
        *,
        bag: int | None = None,
        spare: int | None = None,
        wanted: Wanted = anything,
        stuck: bool = False,
        idle_turns: int = 0,
        rerolls: int = 0,
    ) -> State:
        """Return the state, with up to `bag` pieces in the bag, or all that are left.

        The mover holds the play and `spare` more pieces, or a full hand. If the mover is `stuck`,
        a rival holds the play instead. Other pieces are `wanted` ones, while those last.
        """
        board, players = self.layout.builder.board, self._players
        seat = self._seat % players
        fulls = [hand_sizes(self.variant)[(seat + later) % players] for later in range(players)]
        if not board and (bag is not None or idle_turns):
            raise UnfitError  # No real game opens so.
        play = list(self.layout.play.values())
        tempting = list(filter(wanted, self.layout.tempting.values()))
        hands: list[list[Tile]] = [[] for _ in range(players)]
        hands[-1 if stuck else 0] += play
        hands[0] += tempting[:spare]
        # Hands are short only once the bag is empty.
        sizes = [1 + self.below(full) if bag == 0 else full for full in fulls]
        sizes[0] = sizes[0] if spare is None else len(play) + spare
        if sizes[0] > fulls[0] or any(map(gt, map(len, hands), fulls)):
            raise UnfitError
        for hand, size in zip(hands, sizes, strict=True):
            self._fill(hand, size, wanted if board or stuck else self._no_better_opening(hand))
        return position(
            self.variant,
            board=board,
            hands=hands[-seat:] + hands[:-seat],
            scores=[self.below(_SCORES if board else 1) for _ in hands],
            seat=seat,
            bag=None if bag is None else self._bag(bag, wanted),
            resigned=[(seat + 1) % players] if self._next_has_resigned else [],
            idle_turns=idle_turns,
            rerolls=rerolls,
        )

    def _fill(self, hand: list[Tile], size: int, wanted: Wanted) -> None:
        if size - len(hand) > len(self._supply):
            raise UnfitError
        while len(hand) < size:
            hand.append(self._supply.take(self.below(36), wanted))

    def _bag(self, most: int, wanted: Wanted) -> list[Tile]:
        bag: list[Tile] = []
        while len(bag) < most and any(map(wanted, self._supply.offer(0))):
            bag.append(self._supply.take(self.below(36), wanted))
        return bag

    def _no_better_opening(self, hand: list[Tile]) -> Wanted:
        return lambda face: self.variant.opening_size(Hand([*hand, face])) <= len(self.layout.play)
