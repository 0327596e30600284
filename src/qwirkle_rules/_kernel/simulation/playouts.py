"""Whole games inside the kernel."""

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import PLAYING
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Log, Position, Referee
from qwirkle_rules._kernel.simulation.game import borrow_simulation, release_simulation
from qwirkle_rules._kernel.simulation.rng import Rng
from qwirkle_rules._kernel.simulation.supply import Supply


def deal(setup: Setup, players: int, pieces: bytes, rng: Rng) -> tuple[list[bytes], bytes]:
    """Return a full hand for each player, as far as the pieces go, and the pieces that are left."""
    if setup is None or rng is None:  # Compiled code would not notice.
        raise TypeError("A deal needs a setup and rng.")
    supply = Supply()
    supply.load(setup, [b""] * players, pieces, 0)
    supply.shuffle(rng)
    for seat in range(players):
        while supply.bag_size and supply.held[seat] < setup.hand_size:
            supply.draw(seat)
    return supply.hands(), supply.in_bag()


def play_out(
    setup: Setup,
    position: Position,
    referee: Referee,
    rng: Rng,
    greedy: bool,
    turns: int,
    opening_size: int,
    log: Log | None,
    wants_position: bool,
) -> tuple[list[int], int, Position | None]:
    """Play up to `turns` turns. Return the points gained, the ending and, if wanted, the position.

    On an empty board, the player to move must hold an opening of `opening_size`.
    """
    game = borrow_simulation(setup, position, referee, rng)
    game.greedy = greedy
    game.log = log
    game.supply.shuffle(rng)
    while turns and game.ending == PLAYING:
        game.take_turn(opening_size)
        turns -= 1
        if not greedy:  # Listing every play is what can make a game slow.
            hear_signals()
    result = game.gains(), game.ending, game.position() if wants_position else None
    release_simulation(game)
    return result
