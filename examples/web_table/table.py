"""One person's game against bots. Every question about the rules goes to the engine."""

import qwirkle_rules as qr
from qwirkle_rules import bots, notation
from qwirkle_rules.staging import Draft

VARIANTS = {"tiles": qr.TILES, "cubes": qr.CUBES}
YOU = 0


class Table:
    """The `game`, which stays on the server, and the person's `draft` while it is their turn."""

    def __init__(self, seed=None):
        self.seed = seed
        self.deal("tiles", "greedy", 2)

    def act(self, request):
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
            case {"do": "put" | "take_back" | "clear" | "play"} if not self.draft:
                raise qr.QwirkleError("It is not your turn.")
            case {"do": "put", "tile": str(code), "cell": cell}:
                self.draft = self.draft.put(cell, qr.Tile.parse(code))
            case {"do": "take_back", "cell": cell}:
                self.draft = self.draft.take_back(cell)
            case {"do": "clear"}:
                self.draft = Draft(self.view)
            case {"do": "play", "move": str(move)}:
                self.go_to(qr.play(self.game, notation.parse_move(move)))
            case {"do": "play"}:
                self.go_to(qr.play(self.game, self.draft.place))
            case _:
                raise qr.QwirkleError("The table does not know that request.")

    def deal(self, variant, bot, players):
        """Start a new game."""
        # `bots.load` also imports `module:function`, so a browser gets the shipped names only.
        if variant not in VARIANTS or bot not in bots.NAMES:
            raise qr.QwirkleError("There is no such game or bot.")
        game = qr.new_game(VARIANTS[variant], players=players, seed=self.seed)
        self.settings = {"variant": variant, "bot": bot, "players": players}
        self.go_to(game)

    def go_to(self, game):
        """Make a game the current one, with a fresh draft if the person is to move."""
        self.game = game
        self.view = qr.view(game.state, YOU)
        your_turn = self.view.phase is qr.Phase.MOVE and self.view.seat == YOU
        self.draft = Draft(self.view) if your_turn else None

    def let_bot_move(self):
        """Make one move for the bot whose turn it is, which sees only its own view."""
        state = self.game.state
        if not self.draft and not qr.outcome(state):
            bot = bots.load(self.settings["bot"])
            move = bot(qr.view(state, state.seat), seed=len(self.game.events))
            self.go_to(qr.play(self.game, move))

    def undo(self):
        """Go back to just before the person's last move."""
        game = qr.undo(self.game)
        while game.state.seat != YOU:
            game = qr.undo(game)
        self.go_to(game)

    def history(self):
        """Yield each move as the person saw it, with its seat and its points."""
        state = self.game.start
        for event in self.game.events:
            before, state = state, qr.apply(state, event)
            if isinstance(event, qr.Move):
                seat = before.seat
                yield seat, qr.redact(before, event, YOU), state.scores[seat] - before.scores[seat]
