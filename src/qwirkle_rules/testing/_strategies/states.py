"""The strategy for states. Rare rules are built on purpose, since random play seldom meets them."""

from collections.abc import Callable, Sequence

from hypothesis import assume
from hypothesis import strategies as st

from qwirkle_rules import (
    Phase,
    Place,
    QwirkleError,
    Reroll,
    Rolled,
    Starts,
    State,
    Tile,
    Variant,
    apply,
    best_plays,
    hand_sizes,
    new_game,
    new_state,
    play,
    position,
    resume,
)
from qwirkle_rules._support.arguments import require
from qwirkle_rules.testing._strategies.arguments import (
    piece_count,
    player_counts,
    sizes,
    variants_for,
)
from qwirkle_rules.testing._strategies.boards import FACE_INDEX, lay_board
from qwirkle_rules.testing._strategies.builder import BoardBuilder
from qwirkle_rules.testing._strategies.policies import (
    after_chance,
    chosen_move,
    idle_move,
    other_moves,
)
from qwirkle_rules.testing._strategies.printing import noted

CHOICE = st.integers(0, 2**12)
SEED = st.integers(0, 2**32)

# A scenario says what kind of position is set up and what then happens in it. "fill" offers the
# last piece of the full square, and "force" rolls one cube of a hand in which nothing fits.
# Repeating an entry makes it more likely, and examples shrink toward the first.
_TURNS = (*["stay"] * 7, "fill", "fill", "idle")
_ENDINGS = ("go out", "block", "stall")
_SCENARIOS = {
    None: (*_TURNS, *["move"] * 3, "deal", "roll", "force", *_ENDINGS),
    Phase.MOVE: _TURNS,
    Phase.DRAW: ("move", "move", "move", "deal"),
    Phase.START: ("deal",),
    Phase.ROLL: ("roll", "roll", "force"),
    Phase.OVER: _ENDINGS,
}
_MOVERS_HANDS = ("any", "any", "any", "fitting", "fitting", "group", "useless")
_HANDS_FOR_SCENARIOS = {
    "fill": "fitting",
    "go out": "fitting",
    "block": "useless",
    "force": "useless",
}
_BAGS = (None, None, None, None, None, 0, 1, 3)


def states(
    variant: Variant | None = None,
    *,
    players: int | None = None,
    phase: Phase | None = None,
    min_size: int = 0,
    max_size: int | None = None,
) -> st.SearchStrategy[State]:
    """Generate states with known hands, and `min_size` to `max_size` pieces on the board.

    `None` means any: both published games, every number of players, every phase. States are set
    up with `position`, so an endgame may have a tiny board and leave pieces out of the game. Use
    `games` for states that were played into from the deal.

    >>> from hypothesis import given
    >>> @given(states(phase=qr.Phase.MOVE, max_size=10))
    ... def test_a_player_always_has_a_move(state):
    ...     assert qr.legal_moves(state)
    >>> test_a_player_always_has_a_move()
    """
    if phase is not None:
        require(phase, Phase, "phase")
    choices = []
    for one in variants_for(variant):
        counts = player_counts(one, players)
        allowed = sizes(min_size, max_size, piece_count(one) - counts[0])
        if _can_reach(one, counts, allowed, phase):
            choices.append(_states(one, counts, allowed, phase))
    if not choices:
        raise QwirkleError(f"No state of that variant and size is in {phase}.")
    return noted(st.one_of(choices))


def _can_reach(
    variant: Variant, counts: Sequence[int], allowed: range, phase: Phase | None
) -> bool:
    if phase is Phase.ROLL:
        return variant.rules.rolls
    if (
        phase is Phase.START
    ):  # Open hands skip this phase unless the variant names several starters.
        deals = (new_game(variant, players=counts[-1], seed=seed) for seed in range(200))
        return 0 in allowed and any(isinstance(e, Starts) for game in deals for e in game.events)
    return True


@st.composite
def _states(
    draw: st.DrawFn, variant: Variant, counts: Sequence[int], allowed: range, phase: Phase | None
) -> State:
    possible = {"deal": 0 in allowed} | dict.fromkeys(("roll", "force"), variant.rules.rolls)
    scenario = draw(
        st.sampled_from(
            [scenario for scenario in _SCENARIOS[phase] if possible.get(scenario, True)]
        )
    )
    players = draw(st.sampled_from(counts))
    if scenario == "deal":
        state = _deal(draw, variant, players, phase)
    else:
        state = _develop(draw, _set_up(draw, variant, players, allowed, scenario, phase), scenario)
    if phase is Phase.MOVE and state.phase is Phase.ROLL:
        state = resume(state, seed=draw(SEED)).state
    assume(phase in (None, state.phase) and len(state.board) in allowed)
    return state


def _deal(draw: st.DrawFn, variant: Variant, players: int, phase: Phase | None) -> State:
    state = new_state(variant, players=players)
    whole = sum(hand_sizes(variant)[:players])
    floor = whole if phase is Phase.START or (phase is None and draw(st.booleans())) else 0
    for index in draw(st.lists(FACE_INDEX, min_size=floor, max_size=whole - (phase is Phase.DRAW))):
        state = after_chance(state, index)
    return state


def _set_up(
    draw: st.DrawFn,
    variant: Variant,
    players: int,
    allowed: range,
    scenario: str,
    phase: Phase | None,
) -> State:
    """Draw a position at the start of a turn, of a kind in which the scenario can happen."""
    full = hand_sizes(variant)[:players]
    # A move may follow, and each player needs a piece.
    most = min(allowed[-1] - (scenario in ("move", "go out")), piece_count(variant) - players)
    fewest = max(allowed[0], 1 if scenario in ("block", "force") else 0)
    sized = range(min(fewest, max(most, 0)), max(most, 0) + 1)
    builder = lay_board(draw, variant, sized, one_hole=scenario == "fill")
    bag_size = draw(st.sampled_from(_BAGS))
    if scenario in ("go out", "block"):
        bag_size = 0
    elif phase is Phase.DRAW:
        bag_size = bag_size or None
    if len(builder.supply) <= sum(full):
        bag_size = 0
    style = draw(st.sampled_from(_MOVERS_HANDS))
    style = _HANDS_FOR_SCENARIOS.get(scenario, style)
    hands, seat = [], draw(st.integers(0, players - 1))
    for waiting in reversed(range(players)):
        # Hands are short only once the bag is empty.
        most = min(full[(seat - 1 - waiting) % players], len(builder.supply) - waiting)
        size = st.lists(FACE_INDEX, min_size=1 if bag_size == 0 else most, max_size=most)
        hands.append(_hand(builder, draw(size), style))
        style = style if scenario == "block" else "any"
    bag = None
    if bag_size is not None:
        bag = [
            builder.supply.take(draw(FACE_INDEX)) for _ in range(min(bag_size, len(builder.supply)))
        ]
    seated = hands[-seat:] + hands[:-seat]
    scores = [draw(st.integers(0, 2 * len(builder.board))) for _ in hands]
    state = position(variant, board=builder.board, hands=seated, scores=scores, seat=seat, bag=bag)
    if scenario == "go out" and (plays := best_plays(state)):
        fitting = [play.place for play in plays[:20] if _size_after(state, play.place) in allowed]
        if fitting:
            seated[seat] = [tile for _, tile in fitting[draw(CHOICE) % len(fitting)].tiles]
            return position(
                variant, board=builder.board, hands=seated, scores=scores, seat=seat, bag=[]
            )
    return state


def _size_after(state: State, place: Place) -> int:
    return len(state.board) + len(place.tiles)


def _hand(builder: BoardBuilder, indices: list[int], style: str) -> list[Tile]:
    """Take a piece for each index, repaired to suit the style where the supply allows."""
    hand: list[Tile] = []
    welcome = builder.welcome() if style in ("fitting", "useless") else set()
    wanted: dict[str, Callable[[Tile], bool]] = {
        "any": lambda face: True,
        "fitting": lambda face: face in welcome,
        "useless": lambda face: face not in welcome,
        "group": lambda face: all(face != held and face.color is held.color for held in hand),
    }
    for index in indices:
        hand.append(builder.supply.take(index, wanted[style]))
    return hand


def _develop(draw: st.DrawFn, state: State, scenario: str) -> State:
    """Let the scenario happen, as far as the position allows."""
    if scenario in ("stay", "fill", "block") or state.phase is not Phase.MOVE:
        return state
    if scenario == "move":
        return _part_way(draw, apply(state, chosen_move(state, draw(CHOICE))))
    if scenario == "stall":
        game = resume(state, seed=draw(SEED))
        while game.state.phase is Phase.MOVE and (move := idle_move(game.state)):
            game = play(game, move)
        return game.state
    if scenario == "go out":
        held = len(state.hands[state.seat])
        last = [play.place for play in best_plays(state) if len(play.place.tiles) == held]
        return apply(state, last[draw(CHOICE) % len(last)]) if last else state
    others = other_moves(state)
    if scenario == "idle" and others:
        return play(resume(state, seed=draw(SEED)), others[-1 - draw(CHOICE) % len(others)]).state
    rerolls = [move for move in others if isinstance(move, Reroll)]
    if not rerolls:
        return state
    if scenario == "roll":
        return _part_way(draw, apply(state, rerolls[-1 - draw(CHOICE) % len(rerolls)]))
    # One cube of a useless hand is in the air, and may come down as it was.
    state = apply(state, rerolls[-1])
    return apply(state, Rolled(rerolls[-1].tiles[0])) if draw(st.booleans()) else state


def _part_way(draw: st.DrawFn, state: State) -> State:
    """Make some of the draws or rolls that are due, but not the last."""
    for index in draw(st.lists(FACE_INDEX, max_size=5)):
        if state.phase not in (Phase.DRAW, Phase.ROLL):
            break
        later = after_chance(state, index)
        if later.phase is not state.phase:
            break
        state = later
    return state
