"""Kinds of move that a variant defines."""

import json
import pickle

import attrs
import pytest
from jsonschema import Draft202012Validator

import qwirkle_rules as qr
from examples.house_rules import PaidTrade, PayToTrade
from qwirkle_rules import adapters, bots, notation, testing
from qwirkle_rules.variants import Alternative, Cubes, Effect, Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import after, drew, hand, reason, rolled, state_of, tile, tiles

STATE = state_of("R1", "B2 B2 G3", "G1", variant=PayToTrade())
TRADE = PaidTrade(tiles("B2"))


def offering(*kinds, game=Tiles):
    return type("Offering", (game,), {"alternatives": lambda self, state: kinds})()


def test_a_paid_trade_costs_two_points_keeps_the_turn_and_comes_once_a_turn():
    assert qr.legal_moves(STATE)[-3:] == (PaidTrade(tiles("G3")), TRADE, qr.Pass())
    traded = after(STATE, TRADE, *drew("R5"))
    assert (traded.seat, traded.scores, traded.hands[0]) == (0, (-2, 0), hand("R5 G3 B2"))
    assert (traded.times_made(PaidTrade), traded.idle_turns, traded.rerolls) == (1, 0, 0)
    assert reason(traded, TRADE) == "move_not_allowed"
    assert reason(after(traded, qr.Pass(), qr.Pass()), TRADE) is None


def test_the_engine_refuses_what_is_no_option_or_cannot_be_carried_out():
    assert reason(STATE, PaidTrade(tiles("B2 G3"))) == "move_not_allowed"
    assert reason(STATE, PaidTrade(tiles("P6"))) == "not_in_hand"
    assert reason(state_of("R1", "B2", "G1"), TRADE) == "move_not_allowed"
    last = state_of("R1", "B2", "G1", variant=PayToTrade(), bag="")
    assert (reason(last, TRADE), qr.legal_moves(last)) == ("bag_too_small", [qr.Pass()])


def test_the_others_do_not_see_which_tile_is_traded():
    game = qr.play(qr.resume(STATE, seed=1), TRADE)
    seen = qr.events_seen(game, 1)
    assert seen == (PaidTrade(unknown=1), qr.Drew(None))
    assert after(qr.view(STATE, 1), *seen) == qr.view(game.state, 1)


def test_it_is_one_step_of_history_and_of_undo():
    start = qr.resume(STATE, seed=1)
    game = qr.play(start, TRADE)
    assert [(step.move, step.points) for step in qr.history(game)] == [(TRADE, -2)]
    assert qr.undo(game) == start
    assert pickle.loads(pickle.dumps(game)) == game


@attrs.frozen(repr=False)
class Bid(Alternative):
    points: int = attrs.field(kw_only=True)

    @classmethod
    def options(cls, state):
        return [cls(points=points) for points in (1, 2, 3, 2)]

    def check(self, state):
        return qr.Violation("too_high", "Bid less.") if self.points > 2 else None

    def effect(self, state):
        return Effect(points=self.points)


def test_a_kind_may_have_fields_and_reasons_of_its_own():
    state = state_of("R1", "B2", "G1", variant=offering(Bid))
    assert repr(qr.legal_moves(state)) == "[Bid(points=1), Bid(points=2)]"
    assert reason(qr.view(state, 1), Bid(points=3)) == "too_high"
    later = qr.apply(state, Bid(points=2))
    assert (later.scores, later.seat, later.idle_turns) == ((2, 0), 1, 1)


@pytest.mark.parametrize(
    ("state", "move"),
    [(STATE, TRADE), (state_of("R1", "B2", "G1", variant=offering(Bid)), Bid(points=2))],
)
def test_it_is_saved_in_a_game_in_a_state_and_by_itself(state, move):
    game = qr.play(qr.resume(state, seed=1), move)
    for value in (game, game.state, qr.apply(state, move), qr.view(qr.apply(state, move), 1)):
        text = notation.dumps(value, include_seed=True)
        Draft202012Validator(notation.save_schema()).validate(json.loads(text))
        assert notation.loads(text, variants=[state.variant]) == value
    for event in (move, qr.redact(state, move, 1)):
        assert notation.from_data(notation.to_data(event), state=state) == event


@pytest.mark.parametrize(
    ("changes", "state", "cause"),
    [
        ({}, None, "state="),
        ({"kind": "Bid"}, STATE, "'Bid'.*on offer"),
        ({"fields": {"price": 0}}, STATE, "does not make a PaidTrade"),
    ],
)
def test_a_move_that_cannot_be_read_says_why(changes, state, cause):
    with pytest.raises(qr.NotationError, match=cause):
        notation.from_data(notation.to_data(TRADE) | changes, state=state)


def test_sheets_and_adapters_refuse_it_by_name():
    game = qr.new_game(PayToTrade(), players=2, seed=1)
    game = qr.play(game, qr.legal_moves(game.state)[0])
    with pytest.raises(qr.NotationError, match="PaidTrade"):
        notation.format_sheet(qr.play(game, qr.legal_moves(game.state)[-2]))
    for encode in (adapters.afterstates, lambda state: adapters.ActionDraft(state).legal_actions):
        with pytest.raises(qr.InvalidRulesError, match="PaidTrade"):
            encode(game.state)


class FreeTrade(qr.Exchange):
    def effect(self, state):
        return attrs.evolve(super().effect(state), keeps_turn=True)


class OneFreeTrade(Tiles):
    def alternatives(self, state):
        return [FreeTrade] if state.board and not state.times_made(FreeTrade) else []


class RollAndRest(qr.Reroll):
    def effect(self, state):
        return Effect(roll=self.pieces, points=1)


def test_a_subclass_of_a_published_kind_is_a_kind_of_its_own():
    state, move = state_of("R1", "B2", "G1", variant=OneFreeTrade()), FreeTrade(tiles("B2"))
    assert qr.legal_moves(state) == [move]
    assert reason(state, qr.Exchange(tiles("B2"))) == "move_not_allowed"
    assert notation.from_data(notation.to_data(move), state=state) == move
    assert qr.legal_moves(after(state, move, *drew("P6"))) == [qr.Pass()]


def test_a_roll_may_end_the_turn():
    state = state_of("R1", "B2", "G1", variant=offering(RollAndRest, game=Cubes))
    rolling = qr.apply(state, RollAndRest(tiles("B2")))
    assert notation.loads(notation.dumps(rolling), variants=[state.variant]) == rolling
    later = after(rolling, *rolled("B1"))
    assert (later.seat, later.scores, later.hands[0]) == (1, (1, 0), hand("B1"))


@pytest.mark.parametrize(
    "variant", [OneFreeTrade(), offering(Bid), offering(RollAndRest, game=Cubes)]
)
def test_playouts_and_bots_make_it_when_they_are_stuck(variant):
    state = state_of("R1", "B2", "G3", variant=variant)
    first = check_playout(state, 1, "greedy", 6).events[0]
    assert type(first) in variant.alternatives(state)
    for move in (bots.learned(state, seed=0), bots.search(state, seed=0, budget=300)):
        assert type(move) is type(first)
    assert bots.careful(state, seed=0) in qr.legal_moves(state)


def test_a_search_rates_it_with_its_price():
    [rated] = bots.analyse(qr.view(STATE, 0), seed=0, budget=300, moves=[TRADE])
    assert (rated.move, rated.points) == (TRADE, -2)


@pytest.mark.once
def test_check_variant_finds_a_move_that_keeps_the_turn_for_ever():
    with pytest.raises(testing.BrokenLawError, match=r"termination.*PaidTrade"):
        testing.check_variant(offering(PaidTrade), examples=5)


def test_a_field_that_would_show_a_hidden_tile_is_refused():
    @attrs.frozen
    class Swap(Alternative):
        tile: qr.Tile = attrs.field(kw_only=True)

    with pytest.raises(qr.InvalidRulesError, match=r"Swap\.tile.*go in tiles"):
        Swap(tile=tile("R1"))


@pytest.mark.parametrize(
    ("methods", "error", "cause"),
    [
        ({}, qr.InvalidRulesError, "options"),
        ({"checks": lambda *_: None}, qr.InvalidRulesError, "mean check"),
        ({"options": classmethod(lambda _, s: qr.legal_moves(s))}, qr.InvalidRulesError, "again"),
        ({"options": Bid.options}, TypeError, "options of Faulty"),
        ({"options": classmethod(lambda cls, _: [cls()])}, qr.InvalidRulesError, "effect"),
    ],
)
def test_an_unfinished_kind_says_what_it_lacks(methods, error, cause):
    with pytest.raises(error, match=cause):
        qr.legal_moves(
            state_of("R1", "B2", "G1", variant=offering(type("Faulty", (Alternative,), methods)))
        )


def test_a_kind_cannot_let_itself_into_a_game_that_does_not_offer_it():
    class Intruder(Bid):
        def not_on_offer(self, state):
            return None

    assert reason(state_of("R1", "B2", "G1"), Intruder(points=1)) == "move_not_allowed"


def test_an_effect_that_cannot_be_is_the_variants_error():
    with pytest.raises(qr.InvalidRulesError, match="both"):
        Effect(trade=hand("R1"), roll=hand("R2"))
    with pytest.raises(qr.InvalidRulesError, match="known"):
        Effect(roll=hand("?"))
    with pytest.raises(qr.InvalidRulesError, match="one name"):
        qr.legal_moves(state_of("R1", "B2", "G1", variant=offering(type("Reroll", (Bid,), {}))))
    with pytest.raises(qr.InvalidRulesError, match="one name"):
        qr.legal_moves(state_of("R1", "B2", "G1", variant=offering(Bid, type("Bid", (Bid,), {}))))
