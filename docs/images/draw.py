"""Draw the manual's pictures again: `python docs/images/draw.py`."""

from pathlib import Path

import qwirkle_rules as qr
from qwirkle_rules import bots, notation, render
from qwirkle_rules.staging import Draft


def game_picture(variant, names, *, seed, moves):
    """Draw a greedy game after so many moves."""
    game = qr.new_game(variant, players=len(names), seed=seed)
    for _ in range(moves):
        move = bots.greedy(game.state, seed=0)
        game = qr.play(game, move)
    return render.svg(game.state, names=names, last=move)


def highlights_picture():
    """Draw every highlight at once, in the color-blind theme."""
    board = notation.parse_board("R1 R2 R3 R4 . .\n. . . G4 G5 G6\n. . . B4 . .")
    hand = notation.parse_hand("O1 Y1 P5")
    state = qr.position(qr.TILES, board=board, hands=[hand, hand])
    draft = Draft(state, notation.parse_move("O1@0,1"))
    return render.svg(
        board,
        theme="color-blind",
        last=[(3, 2)],
        draft=qr.Place([*draft.place.tiles, ((6, 1), hand.tiles[2])]),
        candidates=draft.cells_for(hand.tiles[1]),
        violation=qr.check(state, qr.Place({(6, 1): hand.tiles[2]})),
    )


def pictures():
    """Return each picture by the name of its file."""
    return {
        "board.svg": game_picture(qr.TILES, ["North", "East", "West"], seed=332, moves=24),
        "cubes.svg": game_picture(qr.CUBES, ["North", "South"], seed=76, moves=16),
        "highlights.svg": highlights_picture(),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        Path(__file__).with_name(name).write_text(picture, encoding="utf-8")
