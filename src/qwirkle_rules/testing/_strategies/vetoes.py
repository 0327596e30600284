"""Finding out what a variant's `veto` refuses, and for what reasons."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from qwirkle_rules import Board, Place, Variant, check_placement, hand_sizes, placements
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules.testing._strategies.arguments import published_game
from qwirkle_rules.testing._strategies.builder import BoardBuilder, origins_for

_BOARDS = 4
_PLAYS_A_STEP = 12
_HAND_SIZES = (1, 2, 2, 3, 3, 3, 4, 6)


@lru_cache(maxsize=16)
def vetoed_plays(variant: Any) -> Mapping[str, Sequence[tuple[Board, Place]]]:
    """Return examples for each reason that the veto is seen to give, the smallest first."""
    found: dict[str, dict[Board, Place]] = {}
    for seed in range(_BOARDS if "veto" in changed_methods(variant) else 0):
        for board, place in _well_formed_plays(variant, seed):
            if violation := check_placement(board, place, variant=variant):
                found.setdefault(violation.reason, {})[board] = place
    return {
        reason: sorted(plays.items(), key=lambda play: len(play[0]))
        for reason, plays in found.items()
    }


def _well_formed_plays(variant: Variant, seed: int) -> Iterator[tuple[Board, Place]]:
    """Grow a board, far out for an even seed, and yield plays that the lines allow at each step."""
    random, builder = Random(seed), BoardBuilder(variant, origins_for(variant)[0])
    sizes = hand_sizes(variant)
    while len(builder.supply) > variant.rules.min_players * max(sizes):
        first, *others = builder.supply.offer(random.randrange(36))
        trait = random.choice([first.color, first.shape])
        group = [first, *(face for face in others if trait in (face.color, face.shape))]
        hand = group[: min(random.choice(_HAND_SIZES), *sizes)]
        plays = placements(builder.board, hand, variant=published_game(variant))
        for index in random.sample(range(len(plays)), min(len(plays), _PLAYS_A_STEP)):
            if builder.supply.has_all(face for _, face in plays[index].tiles):
                yield builder.board, plays[index]
        if not builder.lay_near(seed % 2 * random.randrange(64), random.randrange(36), room=3):
            return
