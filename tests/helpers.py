"""Short ways to write positions, so that a test shows its case."""

import random

import qwirkle_rules as qr

ALL_TILES = list(qr.ALL_TILES)
tile = qr.Tile.parse


def tiles(text):
    """`tiles("R1 G2")`"""
    return [tile(code) for code in text.split()]


def hand(text):
    """`hand("R1 G2 ? ?")`"""
    return qr.Hand(tiles(text.replace("?", "")), unknown=text.count("?"))


def pieces(text):
    """Either `R1@0,0 R4@1,0`, or rows drawn from (0, 0) with `.` for an empty cell."""
    if "@" in text:
        items = [item.replace("@", ",").split(",") for item in text.split()]
        return {(int(x), int(y)): tile(code) for code, x, y in items}
    rows = [row.split() for row in text.strip().splitlines()]
    return {
        (x, y): tile(code)
        for y, row in enumerate(rows)
        for x, code in enumerate(row)
        if code != "."
    }


def board_of(text):
    return qr.Board(pieces(text))


def place(text):
    return qr.Place(pieces(text))


def state_of(board, *hands, variant=qr.TILES, bag=None, **more):
    """`state_of("R1 R4", "R5 B2", "G1", bag="")`"""
    bag = None if bag is None else tiles(bag)
    return qr.position(variant, board=pieces(board), hands=map(hand, hands), bag=bag, **more)


def after(state, *events):
    for event in events:
        state = qr.apply(state, event)
    return state


def drew(text):
    return [qr.Drew(None if code == "?" else tile(code)) for code in text.split()]


def rolled(text):
    return [qr.Rolled(face) for face in tiles(text)]


def reason(state, event):
    violation = qr.check(state, event)
    return violation and violation.reason


def seatable(variant, players):
    """Return `players`, or else the next larger number that the variant can seat."""
    return next(count for count in qr.player_counts(variant) if count >= players)


def greedy_move(state):
    best = qr.best_plays(state, limit=1)
    return best[0].place if best else qr.legal_moves(state)[0]


def greedy_game(variant, players, seed, moves=10**6):
    game = qr.new_game(variant, players=players, seed=seed)
    for _ in range(moves):
        if qr.outcome(game.state):
            break
        game = qr.play(game, greedy_move(game.state))
    return game


def walk(variant, players, seed, first=None):
    """Yield each state of a careless game, with the event that happens in it."""
    choices = random.Random(seed)
    state = qr.new_state(variant, players=players, first=first)
    while state.phase is not qr.Phase.OVER:
        if state.phase is not qr.Phase.MOVE:
            events, chances = zip(*qr.chance_outcomes(state), strict=True)
            event = choices.choices(events, map(float, chances))[0]
        elif choices.random() < 0.5:
            event = greedy_move(state)
        else:
            moves = qr.legal_moves(state)
            event = moves[-1] if choices.random() < 0.1 else choices.choice(moves)
        yield state, event
        state = qr.apply(state, event)
