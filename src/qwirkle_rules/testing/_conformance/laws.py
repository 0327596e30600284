"""The laws that a variant must keep. Each function returns a complaint about a state, or `None`."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import hypot
from typing import Any, TypeVar

from qwirkle_rules import (
    Event,
    Exchange,
    InvalidPositionError,
    Move,
    Pass,
    Phase,
    Place,
    Reroll,
    State,
    Variant,
    apply,
    best_plays,
    chance_outcomes,
    check,
    legal_moves,
    placements,
    play,
    redact,
    resume,
    transform,
    view,
)
from qwirkle_rules._engine.game.parts import changed_methods, kinds_on_offer, parts_of, state_from
from qwirkle_rules.testing._strategies.arguments import published_game
from qwirkle_rules.testing._strategies.policies import keeps_turn, other_moves
from qwirkle_rules.variants import Alternative

Item = TypeVar("Item")

_LONGEST_TURN = 100
_NEAR_THE_ORIGIN = sorted(product(range(-10, 11), range(-10, 11)), key=lambda cell: hypot(*cell))


def unhashable(variant: Variant) -> str | None:
    """Complain unless a variant can be a key, in this process and after a trip to another."""
    try:
        first = hash(variant)
    except TypeError as error:
        return f"It cannot be hashed ({error}). Make it a frozen class of hashable fields."
    if hash(variant) != first:
        return "Its hash changes from one call to the next."
    try:
        copy = pickle.loads(pickle.dumps(variant))
    except (pickle.PicklingError, AttributeError):
        return None  # A class inside a function, as tests write them, cannot be pickled.
    if copy != variant or hash(copy) != first:
        return "A pickled copy differs from it, or hashes differently. Make it compare by value."
    return None


def answers(variant: Any, state: State) -> dict[str, object]:
    """Ask a variant everything that the engine could ask it about a state with the same rules."""
    hand, hooks = state.hands[state.seat], changed_methods(variant)
    found: dict[str, object] = {"rules": variant.rules}
    if "teams" in hooks:
        found["teams"] = [list(side) for side in variant.teams(len(state.hands))]
    if "hand_size" in hooks:
        found["hand_size"] = variant.hand_size(state.seat)
    if all(state.hands) and not state.board:
        found["starters"] = sorted(variant.starters(state.hands))
        found["opening_size"] = variant.opening_size(hand)
    if state.phase is Phase.MOVE:
        for place in _some(placements(state.board, hand.tiles, variant=state.variant), 6):
            refusal = found[f"veto for {place!r}"] = "veto" in hooks and variant.veto(
                state.board, place
            )
            for name in ("bonus", "plays_again"):
                if not refusal and name in hooks:
                    found[f"{name} for {place!r}"] = getattr(variant, name)(state.board, place)
    own = with_variant(state, variant)
    if own.phase is Phase.MOVE and own.variant is variant:
        found["alternatives"] = set(variant.alternatives(own))
        for move in _one_of_each_kind(own):
            found[f"effect of {move!r}"] = move.effect(own)
    return (
        found
        | (_verdicts(variant, own) if own.variant is variant else {})
        | {"hash": hash(variant)}
    )


def _one_of_each_kind(state: State) -> list[Alternative]:
    moves = [move for move in other_moves(state) if isinstance(move, Alternative)]
    return list({type(move): move for move in moves}.values())


def _verdicts(variant: Any, state: State) -> dict[str, object]:
    """Return the answers that a variant gives for a whole state, which no view may change."""
    hooks, found = changed_methods(variant), dict[str, object]()
    if state.phase is Phase.MOVE:
        found["ends_game"] = "ends_game" in hooks and variant.ends_game(state)
    if state.phase is Phase.OVER:
        found["final_scores"] = "final_scores" in hooks and list(variant.final_scores(state))
        found["winning_seats"] = "winning_seats" in hooks and set(variant.winning_seats(state))
    return found


def with_variant(state: State, variant: Variant) -> State:
    """Return a state as one of another variant, or as it is if that could not be in it."""
    try:
        return state_from(variant, parts_of(state))
    except InvalidPositionError:
        return state


def changed(first: dict[str, object], second: dict[str, object]) -> str | None:
    """Complain if two sets of answers about one state differ."""
    for question, answer in first.items():
        if second.get(question) != answer:
            return f"Its {question} was {answer!r}, and then {second.get(question)!r}."
    return None


def endless(state: State) -> str | None:
    """Complain if a player can keep the turn for ever.

    The engine ends a game after too many turns without a placement, and pieces run out, so a turn
    that never ends is the only way for a game not to.
    """
    game = resume(state, seed=0)
    for _ in range(_LONGEST_TURN):
        moves = [move for move in other_moves(game.state) if keeps_turn(game.state, move)]
        if not moves:
            return None
        game = play(game, moves[-1])
    kind = type(moves[-1]).__name__
    return (
        f"Seat {state.seat} can make a {kind} after {_LONGEST_TURN} moves in one turn, and go on."
    )


def unconserved(state: State) -> str | None:
    """Complain unless each of the rules' pieces is in one place, in a state that was dealt."""
    rules = state.variant.rules
    hands = (*state.hands, state.aside)
    faces = Counter([*state.board.values(), *state.unseen, *(t for h in hands for t in h.tiles)])
    for piece in rules.pieces:
        if (count := sum(faces.pop(face, 0) for face in piece)) != rules.copies:
            return f"The game holds {count} of the {piece[0]}, and its rules say {rules.copies}."
    if faces:
        return f"The game holds the {min(faces)}, and its rules have none."
    return None


def disagreement(state: State) -> str | None:
    """Complain unless `legal_moves` lists just what `check` accepts."""
    if state.phase is not Phase.MOVE:
        return None
    listed = set(legal_moves(state))
    for move, as_listed in _candidates(state):
        refusal = check(state, move)
        if refusal and move in listed:
            return f"legal_moves lists {move!r}, and check refuses it: {refusal}"
        if not refusal and as_listed not in listed:
            return f"check accepts {move!r}, and legal_moves does not list {as_listed!r}."
    return None


def _candidates(state: State) -> Iterator[tuple[Move, Move]]:
    """Yield moves that might be legal, each with the form in which it would be listed."""
    tiles = state.hands[state.seat].tiles
    choices = [some for size in range(1, len(tiles) + 1) for some in combinations(tiles, size)]
    others = [kind(some) for some in _some(choices, 8) for kind in (Exchange, Reroll)]
    plays = _some(placements(state.board, tiles, variant=published_game(state.variant)), 40)
    for move in (
        Pass(),
        *others,
        *plays,
        *_some(legal_moves(state), 20),
        *_one_of_each_kind(state),
    ):
        yield move, move
    # The generator lists an opening once, rightward from (0, 0), to stand for all its positions.
    for place in plays if not (state.board or state.variant.rules.mat) else ():
        for shift in (-(len(place.tiles) // 2), 1):
            yield Place(((x + shift, y), tile) for (x, y), tile in place.tiles), place
        yield Place(((y, x), tile) for (x, y), tile in place.tiles), place


def better_opening(state: State) -> str | None:
    """Complain if an opening that is not listed scores more than all those that are."""
    variant: Any = state.variant
    listed = best_plays(state)
    if state.board or variant.rules.mat or not listed:
        return None
    best = listed[0]
    bonus = variant.bonus(state.board, best.place)
    for shift, turns in product(_NEAR_THE_ORIGIN, (0, 1)):
        place = transform(best.place, quarter_turns=turns, shift=shift)
        if check(state, place) is None and (more := variant.bonus(state.board, place) - bonus) > 0:
            return (
                f"best_plays lists openings from (0, 0) rightward, for {best.points} at most, "
                f"but {place!r} scores {best.points + more}. For premium cells, use a Mat."
            )
    return None


def leak(state: State) -> str | None:
    """Complain unless every view follows the game, knowing only what it is shown."""
    events: list[Event] = [event for event, _ in _some(chance_outcomes(state), 4)]
    moves = legal_moves(state)
    events += [*_some(moves, 4), *moves[-2:], *_one_of_each_kind(state)]
    for seat in (*range(len(state.hands)), None):
        viewer = "a spectator" if seat is None else f"seat {seat}"
        seen = view(state, seat)
        try:
            if complaint := _leak_to(state, seen, seat, events):
                return f"For {viewer}, {complaint}"
        except Exception as error:  # whatever the variant makes of an unknown hand
            return f"For {viewer}, following the game raises {type(error).__name__}: {error}"
    return None


def _leak_to(state: State, seen: State, seat: int | None, events: list[Event]) -> str | None:
    variant = state.variant
    with_all_hands = _verdicts(variant, state)
    for question, answer in _verdicts(variant, seen).items():
        if answer != with_all_hands[question]:
            return f"{question} gives another answer than it does with all hands known."
    if not set(kinds_on_offer(state)) <= set(kinds_on_offer(seen)):
        return "alternatives leaves out a kind of move that is on offer."
    if state.phase is Phase.START and set(variant.starters(state.hands)) - set(
        variant.starters(seen.hands)
    ):
        return "starters leaves out a seat that may start."
    for event in events:
        if view(apply(state, event), seat) != apply(seen, redact(state, event, seat)):
            return f"the view after {event!r} is not what applying it to the view gives."
    return None


def _some(items: Sequence[Item], most: int) -> list[Item]:
    """Return up to `most` items, evenly spread."""
    step = -(-len(items) // most) or 1
    return [items[index] for index in range(0, len(items), step)]
