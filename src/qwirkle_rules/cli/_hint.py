"""`qwirkle hint`."""

import os
from collections import Counter
from math import ceil, hypot
from typing import BinaryIO, cast

import click

import qwirkle_rules as qr
from qwirkle_rules import bots, notation, render
from qwirkle_rules._support.importing import look_first_in
from qwirkle_rules._support.text import harmless
from qwirkle_rules.cli._files import INPUT
from qwirkle_rules.cli._options import budget_option, file_variant_option
from qwirkle_rules.cli._reading import read_game, read_sheet_or_grid
from qwirkle_rules.cli._report import numbered_steps, remarks, seat_names, sheet_of
from qwirkle_rules.cli._terminal import percent, print_table

_ORDERS_RATED = 4  # of one play's tiles


def _read_hand(ctx: click.Context, param: click.Parameter, text: str | None) -> qr.Hand | None:
    try:
        hand = None if text is None else notation.parse_hand(text)
    except qr.NotationError as error:
        raise click.BadParameter(str(error)) from error
    if hand is not None and not hand.tiles:
        raise click.BadParameter('Name the pieces, as in "R1 G2 B5".')
    return hand


@click.command()
@click.argument("file", type=INPUT)
@click.option(
    "--hand",
    metavar="TILES",
    callback=_read_hand,
    help='The pieces of the player to move, such as "R1 G2 B5". A save may know them already.',
)
@click.option(
    "--limit", type=click.IntRange(min=1), default=10, show_default=True, help="Plays to list."
)
@click.option(
    "--bot",
    metavar="NAME",
    help=f"Also show the move of a bot: {', '.join(bots.NAMES)}, or module:function.",
)
@click.option(
    "--turn",
    type=click.IntRange(min=1),
    help="Go back to this turn of a saved game, as score and review number them.",
)
@budget_option
@file_variant_option
def hint(
    file: BinaryIO,
    hand: qr.Hand | None,
    limit: int,
    bot: str | None,
    turn: int | None,
    budget: int | None,
    variant: qr.Variant | None,
) -> None:
    """List the top-scoring plays with their values, and the pieces not yet seen.

    FILE is a score sheet, a save or a grid of tiles, or - for standard input. The hint is for the
    player to move. A move's value is the lead that it can be expected to gain by the game's end.
    """
    read, played = (
        (read_sheet_or_grid(file, variant), []) if turn is None else _before(turn, file, variant)
    )
    sheet = sheet_of(_around(read, hand, variant)) if isinstance(read, qr.Board) else read
    name = harmless(seat_names(sheet)[sheet.state.seat])
    view = _players_view(sheet.state, hand, name)
    held = len(sheet.state.hands[view.seat])
    given = hand.tiles if hand else view.hands[view.seat].tiles
    if bot is not None and len(given) < held:
        raise click.UsageError(f"A bot needs all {held} of the pieces that {name} holds.")
    advice = None if bot is None or view.phase is not qr.Phase.MOVE else _ask(bot, view)

    groups = _plays_in_any_order(view, limit)
    plays = [group[0] for group in groups]
    if view.board:
        click.echo(render.text(view.board, variant=view.variant) + "\n")
    part = f" ({len(given)} of {held} pieces)" if len(given) < held else ""
    click.echo(f"{name} to move, holding {render.text(qr.Hand(given))}{part}\n")
    if not plays:
        click.echo("None of these fits." if part else f"Nothing fits. {_what_else(view)}")
    elif part:  # A value depends on the whole hand.
        print_table(["Points", "Play", ""], [(play.points, *_row(view, play)) for play in plays])
    if view.phase is qr.Phase.MOVE and not part:
        _print_values(view, groups, budget)
    if played:
        click.echo(f"In the game: {', then '.join(map(notation.format_move, played))}")
    if advice:
        click.echo(f"\n{harmless(str(bot))} would play: {notation.format_move(advice)}")
    if isinstance(read, qr.Board):
        game = f"{view.variant.rules.name} for {len(view.hands)} players, with no points so far"
        click.echo(f"\nA grid shows only the board, so this is taken to be {game}.")
    if sheet.seats_are_assumed:
        click.echo(
            f"\nThe sheet stops in its first round, so this is taken to be a game of "
            f"{len(view.hands)} players. If more play, add a line such as 'players: 4'."
        )
    click.echo(f"\nNot yet seen: {len(view.unseen)}, with {sheet.state.bag_size} in the bag.")
    _print_unseen(view)


def _before(
    turn: int, file: BinaryIO, variant: qr.Variant | None
) -> tuple[notation.Sheet, list[qr.Move]]:
    """Return a saved game as it stood before a turn, and the moves of that turn."""
    game, names = read_game(file, variant, "--turn")
    steps = numbered_steps(game)
    chosen = [step for number, step in steps if number == turn]
    if not chosen:
        raise qr.QwirkleError(
            f"The game has no turn {turn}: it has had {steps[-1][0] if steps else 0}."
        )
    moves = [cast(qr.Move, step.move) for step in chosen if step.seat == chosen[0].seat]
    return sheet_of(chosen[0].before, names), moves


def _around(board: qr.Board, hand: qr.Hand | None, variant: qr.Variant | None) -> qr.State:
    """Return a game of as few players as may be at a board, with full hands while pieces last."""
    variant = qr.TILES if variant is None else variant
    rules = variant.rules
    left = max(0, len(rules.pieces) * rules.copies - len(board))
    full, *others = qr.hand_sizes(variant)[: qr.player_counts(variant)[0]]
    own = len(hand) if hand and left <= full + sum(others) else full
    sizes = [min(max(own, left - sum(others)), full, left)]
    for seat, most in enumerate(others):
        sizes.append(min(most, (left - sum(sizes)) // (len(others) - seat)))
    return qr.position(variant, board=board, hands=[qr.Hand(unknown=size) for size in sizes])


def _players_view(state: qr.State, hand: qr.Hand | None, name: str) -> qr.State:
    """Return what the player to move knows, if they hold `hand`."""
    if state.phase is qr.Phase.OVER:
        raise qr.QwirkleError(
            "The game is over, so there is no play to hint at. In a save, --turn goes back."
        )
    if state.phase is not qr.Phase.MOVE:
        raise qr.QwirkleError("The save stops while chance is due, so nobody is to move.")
    view, held = qr.view(state, state.seat), state.hands[state.seat]
    if hand is None and held.unknown:
        raise click.UsageError(f'Say what {name} holds, as in --hand "R1 G2 B5".')
    if hand is None or hand == held:
        return view
    if len(hand) > len(held):
        raise qr.QwirkleError(f"{name} is to move and holds {len(held)} pieces, not {len(hand)}.")
    hands = [*view.hands[: view.seat], qr.Hand(hand.tiles), *view.hands[view.seat + 1 :]]
    position = qr.position(
        view.variant,
        board=view.board,
        hands=hands,
        scores=view.scores,
        seat=view.seat,
        bag=_bag_beside(hand, view),
        resigned=view.resigned,
        idle_turns=view.idle_turns,
        rerolls=view.rerolls,
    )
    # `position` cannot be told that a variant's own kind of move has been made in this turn.
    made = notation.to_data(view)["state"].get("own_moves")
    if not made or position.phase is not qr.Phase.MOVE:
        return position
    data = notation.to_data(position)
    data["state"]["own_moves"] = made
    return notation.from_data(data, expect=qr.State, variants=[view.variant])


def _bag_beside(hand: qr.Hand, view: qr.State) -> int | list[qr.Tile]:
    """Return the bag if the player to move holds `hand`: its pieces if they are known."""
    held, faces = view.hands[view.seat], view.variant.rules.faces
    # Pieces left out of a short hand count as in the bag, so that no play seems to go out.
    size = view.bag_size + len(held) - len(hand.tiles)
    if len(view.unseen) > view.bag_size:
        return size
    spare = Counter(faces(tile) for tile in (*view.unseen, *held.tiles))
    spare -= Counter(map(faces, hand.tiles))
    return [face for face, *_ in spare.elements()][:size]


def _ask(name: str, view: qr.State) -> qr.Move:
    look_first_in(os.getcwd(), name)
    bot = bots.load(name)
    try:
        move = bot(view, seed=0)
        violation = qr.check(view, move)
    except (Exception, SystemExit) as error:
        raise qr.QwirkleError(f"The bot {name} failed. {type(error).__name__}: {error}") from error
    if violation:
        raise qr.QwirkleError(f"The bot {name} chose an illegal move. {violation}")
    return move


def _plays_in_any_order(view: qr.State, limit: int) -> list[list[qr.ScoredPlay]]:
    """Return the top-scoring plays, each with a few that lay its tiles in another order."""
    groups: dict[object, list[qr.ScoredPlay]] = {}
    for play in qr.best_plays(view):
        cells, tiles = zip(*play.place.tiles, strict=True)
        key = play.points, cells, frozenset(tiles)
        if key in groups or len(groups) < limit:
            groups.setdefault(key, []).append(play)
    return [group[:: ceil(len(group) / _ORDERS_RATED)] for group in groups.values()]


def _print_values(view: qr.State, groups: list[list[qr.ScoredPlay]], budget: int | None) -> None:
    """Print the plays with their values, and the best move, whatever its kind."""
    plays = {play.place: play for group in groups for play in group}
    moves = [bots.search(view, seed=0, budget=budget), *plays]
    rated = bots.analyse(view, seed=1, budget=budget, moves=moves)
    rows = []
    for group in groups:
        orders = {play.place: play for play in group}
        shown: list[bots.RatedMove] = []
        for each in rated:
            is_new = not shown or _really_differ(each, shown[-1])
            if isinstance(each.move, qr.Place) and each.move in orders and is_new:
                shown.append(each)
                rows.append((each.points, *_figures(each), *_row(view, orders[each.move])))
    if rows:
        print_table(["Points", "Value", "±", "Wins", "Play", ""], rows)
    best = rated[0]
    value, error, wins = _figures(best)
    worth = f"{best.points} points, value {value:z.1f} ± {error}, wins {wins}"
    click.echo(f"\nBest: {notation.format_move(best.move)} ({worth})")


def _really_differ(one: bots.RatedMove, other: bots.RatedMove) -> bool:
    return abs(one.value - other.value) > hypot(one.error, other.error)


def _figures(rated: bots.RatedMove) -> tuple[float, float, str]:
    # An error is rounded up, so that only an exact value shows none.
    return rated.value, ceil(10 * rated.error) / 10, percent(rated.win_chance)


def _row(view: qr.State, play: qr.ScoredPlay) -> tuple[str, str]:
    score = qr.score(view, play.place)
    notes = remarks(score, going_out=play.points - score.total)
    return notation.format_move(play.place), notes


def _what_else(view: qr.State) -> str:
    if view.phase is qr.Phase.OVER:
        return "Nobody can place again, so the game is over."
    if view.phase is qr.Phase.ROLL:
        return "Roll all the cubes again."
    kinds = dict.fromkeys(type(move).__name__.lower() for move in qr.legal_moves(view))
    return f"What is left: {' or '.join(kinds)}."


def _print_unseen(view: qr.State) -> None:
    """Print how many of each tile are unseen. Of a cube, only the color is settled."""
    left = Counter(view.unseen)
    pieces = view.variant.rules.pieces
    if view.variant.rules.rolls:
        print_table(["Color", "Cubes"], [(face.color.value, left[face]) for face, *_ in pieces])
        return
    for color in qr.Color:
        if tiles := [tile for tile in view.unseen if tile.color is color]:
            click.echo(render.text(qr.Hand(tiles)))
