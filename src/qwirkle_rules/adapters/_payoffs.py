"""What a result is worth."""

from qwirkle_rules import State, outcome


def payoffs(state: State) -> list[float]:
    """Return each seat's payoff, for two or more players. They sum to 0, and are 0 until the end.

    Each player stakes the same, so much that a sole winner gains 1, and the winners share the pot.
    """
    players = len(state.hands)
    result = outcome(state)
    if result is None:
        return [0.0] * players
    share = players / len(result.winners)
    return [(share * (seat in result.winners) - 1) / (players - 1) for seat in range(players)]
