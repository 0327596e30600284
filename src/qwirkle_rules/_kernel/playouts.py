"""Whole games inside the kernel."""

from qwirkle_rules._kernel import bits, simulation
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.protocol import PLAYING, Log, Position, Referee
from qwirkle_rules._kernel.supply import Supply
from qwirkle_rules._kernel.tables import Setup


def deal(setup: Setup, players: int, pieces: bytes, dice: Dice) -> tuple[list[bytes], bytes]:
    """Return a full hand for each player, as far as the pieces go, and the pieces that are left."""
    if setup is None or dice is None:  # Compiled code would not notice.
        raise TypeError("A deal needs a setup and dice.")
    supply = Supply()
    supply.load(setup, [b""] * players, pieces, 0)
    supply.shuffle(dice)
    for seat in range(players):
        while supply.bag_size and supply.held[seat] < setup.hand_size:
            supply.draw(seat)
    return supply.hands(), supply.in_bag()


def play_out(
    setup: Setup,
    position: Position,
    referee: Referee,
    dice: Dice,
    greedy: bool,
    turns: int,
    opening_size: int,
    log: Log | None,
    wants_position: bool,
) -> tuple[list[int], int, Position | None]:
    """Play up to `turns` turns. Return the points gained, the ending and, if wanted, the position.

    On an empty board, the player to move must hold an opening of `opening_size`.
    """
    game = simulation.borrow(setup, position, referee, dice)
    game.greedy = greedy
    game.log = log
    game.supply.shuffle(dice)
    while turns and game.ending == PLAYING:
        game.take_turn(opening_size)
        turns -= 1
        if not greedy:  # Listing every play is what can make a game slow.
            bits.hear_signals()
    result = game.gains(), game.ending, game.position() if wants_position else None
    simulation.give_back(game)
    return result
