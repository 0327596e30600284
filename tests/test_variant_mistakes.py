"""Variants as people first write them, and corners that only a house rule reaches."""

import pickle
from functools import partial

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import bots
from qwirkle_rules.variants import Cubes, Tiles
from tests.helpers import after, place, reason, rolled, state_of, tiles

QUICK = attrs.evolve(qr.TILES.rules, name="quick/1", copies=1)


class Bare(Tiles):
    rules = QUICK


class Annotated(Tiles):
    rules: qr.Rules = QUICK


@attrs.frozen
class Decorated(Cubes):
    rules = QUICK


class Inherited(Bare):
    pass


@pytest.mark.parametrize("variant", [Bare, Annotated, Decorated, Inherited])
def test_rules_named_in_a_subclass_count_however_it_is_written(variant):
    assert qr.new_state(variant(), players=2).bag_size == 36
    assert pickle.loads(pickle.dumps(variant())) == variant()
    assert variant(qr.TILES.rules).rules == Tiles().rules == qr.TILES.rules


@attrs.frozen(kw_only=True)
class MoreRules(qr.Rules):
    reach: int


def test_a_subclass_of_rules_survives_pickling():
    rules = MoreRules(name="more/1", pieces=QUICK.pieces, copies=3, reach=4)
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_rules_of_the_wrong_type_are_named():
    with pytest.raises(TypeError, match=r"^rules must be a Rules, not str\.$"):
        Tiles("quick/1")


@pytest.mark.parametrize("name", ["veto", "bonus"])
def test_a_veto_or_a_bonus_must_be_a_method(name):
    with pytest.raises(TypeError, match=rf"^A variant's {name} must be a method, not int\.$"):
        qr.new_state(type("Wrong", (Tiles,), {name: 5})(), players=2)


def offering(moves, game=Tiles):
    return type("Offering", (game,), {"alternatives": lambda self, state: iter(moves)})()


def test_alternatives_may_be_any_iterable_of_the_classes():
    state = state_of("R1", "B2", "R2", variant=offering([qr.Pass, qr.Exchange]))
    assert qr.legal_moves(state) == [qr.Exchange(tiles("B2")), qr.Pass()]


@pytest.mark.parametrize("bot", [bots.careful, partial(bots.search, budget=300)])
def test_bots_stop_rerolling_where_a_variant_would_let_them_go_on(bot):
    state = state_of("R1", "R2 B3", "G1", variant=offering([qr.Reroll], Cubes))
    state = after(state, *[qr.Reroll(tiles("B3")), *rolled("B3")] * 3)
    assert isinstance(bot(state, seed=1), qr.Place)


class NoCircles(Cubes):
    def veto(self, board, place):
        if any(tile.shape is qr.Shape.CIRCLE for _, tile in place.tiles):
            return qr.Violation("circle", "No circles.")
        return None


def test_an_opener_may_roll_for_any_opening_that_a_veto_allows():
    state = state_of("", "R1 R1", "G1", variant=NoCircles())
    assert qr.legal_moves(state) == [qr.Reroll(tiles("R1 R1")), qr.Reroll(tiles("R1"))]


class NoSingles(Tiles):
    def veto(self, board, place):
        return qr.Violation("alone", "Place two.") if len(place.tiles) == 1 else None


def test_a_view_accepts_the_pass_of_an_opener_whom_a_veto_stops():
    state = state_of("", "R1 O2", "G1 G2", variant=NoSingles())
    assert qr.apply(qr.view(state, 1), qr.Pass()) == qr.view(qr.apply(state, qr.Pass()), 1)


def test_a_forced_roll_of_unknown_cubes_is_entered_as_a_reroll_of_the_whole_hand():
    start = qr.apply(state_of("R1", "? ?", "R2", variant=qr.CUBES), qr.Reroll(tiles("B2")))
    stuck, able = after(start, *rolled("B3")), after(start, *rolled("B1"))
    whole = qr.Reroll(tiles("B3 G4"))
    assert reason(stuck, qr.Reroll(tiles("B3"))) == "move_not_allowed"
    assert reason(able, qr.Reroll(tiles("B1 G4"))) == "move_not_allowed"
    assert after(stuck, whole, *rolled("G1 B1"), place("B1@1,0 G1@2,0")).scores == (3, 0)
    assert reason(state_of("R1", "B3 ?", "R2"), whole) == "move_not_allowed"
    known = state_of("R1", "B3 G4 B1", "R2", variant=qr.CUBES, rerolls=1)
    assert reason(known, qr.Reroll(tiles("B3 G4 B1"))) == "move_not_allowed"


def test_the_best_play_alone_compares_and_prints_as_longer_lists_do():
    state = state_of("R1", "R2", "G1")
    best = qr.best_plays(state, limit=1)
    assert best == list(best) == best == tuple(best) == best == qr.best_plays(state)[:1]
    assert (best != list(best), best != []) == (False, True)
    assert (hash(best), repr(best)) == (hash(tuple(best)), repr(list(best)))


def test_results_built_from_lists_are_hashable():
    outcome = qr.Outcome(reason="stalled", scores=[1, 2])
    assert {outcome} == {qr.Outcome(reason="stalled", scores=(1, 2))}
