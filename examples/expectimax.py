"""A Cubes bot that averages over `chance_outcomes` to decide which cube, if any, to re-roll.

Try it with: qwirkle arena greedy examples.expectimax:expectimax --variant cubes --games 200.
"""

import qwirkle_rules as qr

MOST_CUBES = 2  # Each cube rolled makes the tree six times as large.


def value(state, rolls_left):
    """Return the points that the player can expect from the rest of this turn."""
    if state.phase is qr.Phase.MOVE:
        return sum(play.points for play in qr.best_plays(state, limit=1))
    if rolls_left == 0:
        return 2  # Still stuck, so the whole hand is rolled until it scores at least this.
    return sum(
        chance * value(qr.apply(state, rolled), rolls_left - 1)
        for rolled, chance in qr.chance_outcomes(state)
    )


def expectimax(view, *, seed):
    """Make the best play, unless a small re-roll promises more points."""
    moves = qr.legal_moves(view)
    worth = {play.place: play.points for play in qr.best_plays(view, limit=1)}
    for move in moves:
        if isinstance(move, qr.Reroll) and len(move.tiles) <= MOST_CUBES:
            worth[move] = value(qr.apply(view, move), len(move.tiles))
    return max(worth, key=worth.get, default=moves[0])


if __name__ == "__main__":
    game = qr.new_game(qr.CUBES, players=2, seed=3)
    for _ in range(6):
        move = expectimax(game.state, seed=0)
        print(f"seat {game.state.seat} holds {game.state.hands[game.state.seat]}: {move}")
        game = qr.play(game, move)
