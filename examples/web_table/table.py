"""One person's game against bots. Every question about the rules goes to the engine."""

from hashlib import sha256
from typing import NamedTuple, cast

import qwirkle_rules as qr
from qwirkle_rules import bots, notation
from qwirkle_rules.staging import Draft

VARIANTS: dict[str, qr.Variant] = {"tiles": qr.TILES, "cubes": qr.CUBES}
YOU = 0


class Entry(NamedTuple):
    """What the person saw of a `Step`, which itself shows every hand."""

    seat: int
    move: qr.Move
    points: int
    bonus: int  # the part of the points that is for going out
    rolled: qr.Hand  # what a re-roll turned up
    forced: qr.Hand  # the new hand, if nothing fitted and so all of it was rolled


def entry_for(step: qr.Step) -> Entry:
    """Return a step without its secrets."""
    rolls = [event.tile for event in step.chance if isinstance(event, qr.Rolled)]
    chosen = len(step.move.tiles) if isinstance(step.move, qr.Reroll) else 0
    return Entry(
        seat=step.seat,
        move=cast(qr.Move, qr.redact(step.before, step.move, YOU)),
        points=step.points,
        bonus=step.points - step.score.total if step.score else 0,
        rolled=qr.Hand(rolls[:chosen]),
        forced=step.after.hands[step.seat] if rolls[chosen:] else qr.Hand(),
    )


class Table:
    """The `game`, which stays on the server, and the person's `draft` while it is their turn."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        self.deal("tiles", "learned", 2)

    @property
    def position(self) -> str:
        """A name for all that the person has seen and drafted, which gives nothing else away."""
        seen = self.settings, qr.events_seen(self.game, YOU), self.draft and self.draft.place
        return sha256(repr(seen).encode()).hexdigest()

    def act(self, request: dict[str, object]) -> None:
        """Do what the browser asks, or raise `QwirkleError` and change nothing."""
        match request:
            case {"do": "look"}:
                pass
            case {"do": "deal", "variant": str(variant), "bot": str(bot), "players": int(players)}:
                self.deal(variant, bot, players)
            case {"do": "bot"}:
                self.let_bot_move()
            case {"do": "undo"}:
                self.undo()
            case {"do": "put" | "take_back" | "clear" | "play" | "hint"} if not self.draft:
                raise qr.QwirkleError("It is not your turn.")
            case {"do": "put", "tile": str(code), "cell": cell}:
                self.draft = self.draft.put(cell, qr.Tile.parse(code))
            case {"do": "take_back", "cell": cell}:
                self.draft = self.draft.take_back(cell)
            case {"do": "clear"}:
                self.draft = Draft(self.view)
            case {"do": "hint"}:
                self.take_hint()
            case {"do": "play", "move": str(move)}:
                self.go_to(qr.play(self.game, notation.parse_move(move)))
            case {"do": "play"}:
                self.go_to(qr.play(self.game, self.draft.place))
            case _:
                raise qr.QwirkleError("The table does not know that request.")

    def deal(self, variant: str, bot: str, players: int) -> None:
        """Start a new game."""
        # `bots.load` also imports `module:function`, so a browser gets the shipped names only.
        if variant not in VARIANTS or bot not in bots.NAMES:
            raise qr.QwirkleError("There is no such game or bot.")
        game = qr.new_game(VARIANTS[variant], players=players, seed=self.seed)
        self.settings = {"variant": variant, "bot": bot, "players": players}
        self.go_to(game)

    def go_to(self, game: qr.Game) -> None:
        """Make a game the current one, with a fresh draft if the person is to move."""
        self.game = game
        self.view = qr.view(game.state, YOU)
        self.log = [entry_for(step) for step in qr.history(game)]
        your_turn = self.view.phase is qr.Phase.MOVE and self.view.seat == YOU
        self.draft = Draft(self.view) if your_turn else None
        self.hint: qr.Move | None = None

    def take_hint(self) -> None:
        """Search from the person's view, and lay the move out for them if it is a placement."""
        self.hint = bots.search(self.view, seed=0, budget=100_000, seconds=1)
        self.draft = Draft(self.view)
        for cell, tile in self.hint.tiles if isinstance(self.hint, qr.Place) else ():
            self.draft = self.draft.put(cell, tile)

    def let_bot_move(self) -> None:
        """Make one move for the bot whose turn it is, which sees only its own view."""
        state = self.game.state
        if not self.draft and not qr.outcome(state):
            bot = bots.load(self.settings["bot"])
            move = bot(qr.view(state, state.seat), seed=len(self.game.events))
            self.go_to(qr.play(self.game, move))

    def undo(self) -> None:
        """Go back to just before the person's last move."""
        game = qr.undo(self.game)
        while game.state.seat != YOU:
            game = qr.undo(game)
        self.go_to(game)
