"""A first bot. Try it with: qwirkle arena greedy examples.first_bot:hoarder --games 1000."""

import qwirkle_rules as qr


def hoarder(view, *, seed):
    """Take points, but give some up to draw more tiles or to keep a large group in hand."""

    def worth(play):
        laid = {tile for _, tile in play.place.tiles}
        kept = qr.Hand(set(view.hands[view.seat].tiles) - laid)
        return play.points + len(laid) + 0.3 * kept.largest_group**2

    plays = qr.best_plays(view, limit=10)
    return max(plays, key=worth).place if plays else qr.legal_moves(view)[0]
