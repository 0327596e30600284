"""The laws that a variant must keep. Each function returns a complaint about a state, or `None`."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeVar

import attrs

from qwirkle_rules._engine.chance import chance_outcomes
from qwirkle_rules._engine.checking import check
from qwirkle_rules._engine.game import play, resume
from qwirkle_rules._engine.hidden import redact, view
from qwirkle_rules._engine.moves import legal_moves, placements
from qwirkle_rules._engine.turns import apply
from qwirkle_rules._model.events import Event, Exchange, Move, Pass, Place, Reroll
from qwirkle_rules._model.state import MOVE, START, State
from qwirkle_rules._model.variant import Variant
from qwirkle_rules.testing._steering import other_moves

Item = TypeVar("Item")

_LONGEST_TURN = 100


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


def answers(variant: Variant, state: State) -> dict[str, object]:
    """Ask a variant everything that the engine could ask it about a state."""
    state = attrs.evolve(state, variant=variant)
    hand = state.hands[state.seat]
    found: dict[str, object] = {"rules": variant.rules}
    if all(state.hands) and not state.board:
        found["starters"] = sorted(variant.starters(state.hands))
        found["opening_size"] = variant.opening_size(hand)
    if state.phase is MOVE:
        found["alternatives"] = set(variant.alternatives(state))
        for place in _some(placements(state.board, hand.tiles), 6):
            veto = getattr(variant, "veto", None)
            refusal = found[f"veto for {place!r}"] = veto and veto(state.board, place)
            if not refusal and (bonus := getattr(variant, "bonus", None)):
                found[f"bonus for {place!r}"] = bonus(state.board, place)
    found["hash"] = hash(variant)
    return found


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
        rerolls = [move for move in other_moves(game.state) if isinstance(move, Reroll)]
        if not rerolls:
            return None
        game = play(game, rerolls[-1])
    return f"Seat {state.seat} can re-roll {_LONGEST_TURN} times in one turn, and may go on."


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
    if state.phase is not MOVE:
        return None
    listed = set(legal_moves(state))
    for move, as_listed in _suspects(state):
        refusal = check(state, move)
        if refusal and move in listed:
            return f"legal_moves lists {move!r}, and check refuses it: {refusal}"
        if not refusal and as_listed not in listed:
            return f"check accepts {move!r}, and legal_moves does not list {as_listed!r}."
    return None


def _suspects(state: State) -> Iterator[tuple[Move, Move]]:
    """Yield moves that might be legal, each with the form in which it would be listed."""
    tiles = state.hands[state.seat].tiles
    choices = [some for size in range(1, len(tiles) + 1) for some in combinations(tiles, size)]
    others = [kind(some) for some in _some(choices, 8) for kind in (Exchange, Reroll)]
    plays = _some(placements(state.board, tiles), 40)
    for move in (Pass(), *others, *plays, *_some(legal_moves(state), 20)):
        yield move, move
    # The generator lists an opening once, rightward from (0, 0), to stand for all its positions.
    for place in plays if not state.board else ():
        for shift in (-(len(place.tiles) // 2), 1):
            yield Place(((x + shift, y), tile) for (x, y), tile in place.tiles), place
        yield Place(((y, x), tile) for (x, y), tile in place.tiles), place


def leak(state: State) -> str | None:
    """Complain unless every view follows the game, knowing only what it is shown."""
    events: list[Event] = [event for event, _ in _some(chance_outcomes(state), 4)]
    moves = legal_moves(state)
    events += [*_some(moves, 4), *moves[-2:]]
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
    if state.phase is MOVE and set(variant.alternatives(seen)) != set(variant.alternatives(state)):
        return "alternatives gives another answer than it does with all hands known."
    if state.phase is START and set(variant.starters(state.hands)) - set(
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
