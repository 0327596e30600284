"""Play one seeded game of each variant between two greedy players, and print how it ended."""

import qwirkle_rules as qr


def play_greedily(variant, seed):
    """Return a finished game in which each player took the most points on offer."""
    game = qr.new_game(variant, players=2, seed=seed)
    while qr.outcome(game.state) is None:
        best = qr.best_plays(game.state, limit=1)
        game = qr.play(game, best[0].place if best else qr.legal_moves(game.state)[0])
    return game


def print_board(board):
    """Print each tile's code in its cell."""
    xs, ys = zip(*board, strict=True)
    for y in range(min(ys), max(ys) + 1):
        row = [board.get((x, y)) for x in range(min(xs), max(xs) + 1)]
        print(" ".join(tile.code if tile else " ." for tile in row))


if __name__ == "__main__":
    for variant in (qr.TILES, qr.CUBES):
        state = play_greedily(variant, seed=7).state
        result = qr.outcome(state)
        print(variant.rules.name)
        print_board(state.board)
        print(f"scores: {result.scores}, ending: {result.reason}, winners: {result.winners}\n")
    print(f"backend: {qr.backend()}")
