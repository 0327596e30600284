"""A Monte Carlo bot. Try it with: qwirkle arena learned examples.monte_carlo:monte_carlo."""

import qwirkle_rules as qr
from qwirkle_rules import bots


def monte_carlo(view: qr.State, *, seed: int) -> qr.Move:
    """Try the network's favorite moves on the same deals, and make the one that does best."""

    def worth(rated: bots.RatedMove) -> float:
        if view.bag_size:  # Look as far as our next turn. The rating speaks for the rest.
            results = qr.playouts(view, 100, seed=seed, first=rated.move, turns=len(view.hands))
        else:  # Few turns are left, so let `learned` play them all.
            results = qr.playouts(view, 4, seed=seed, first=rated.move, policy=bots.learned)
        scores = list(results.mean_scores)
        own = scores.pop(view.seat)
        return own - sum(scores) / len(scores) + (rated.value if view.bag_size else 0)

    return max(bots.evaluate(view)[:8], key=worth).move
