"""What is kept of each game, and of each bot."""

import attrs

from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value
from qwirkle_rules.arena._results.estimates import Estimate


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Forfeit(Value):
    """How the `bot` at `seat` failed to move in game number `game`, and so resigned.

    `reason` is `error`, `not_a_move`, `illegal_move` or `timeout`, and `message` gives the details.
    `seed` is what the bot was given. `save` is the game just before the failure, for
    `notation.loads`. Of a game too large to save, it is the last position, or else empty.

    >>> from qwirkle_rules import arena
    >>> lost = arena.match({"a": "greedy", "b": lambda view, seed: None}, games=2).forfeits[0]
    >>> lost.bot, lost.reason, lost.message
    ('b', 'not_a_move', 'It returned NoneType, which is not a move.')
    """

    game: int
    bot: str
    seat: int
    reason: str
    message: str = attrs.field(eq=False)  # an exception's text may hold a memory address
    seed: int
    save: str = attrs.field(repr=False)


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class GameRecord(Value):
    """One game of a run. `bots`, `scores`, `moves` and `nanoseconds` have an entry for each seat.

    `game` and `deal` count from 0. `ending` is an `Outcome`'s reason, or `forfeit` if `forfeits`
    left nobody to play against. `winners` are seats. `nanoseconds` is the time spent in each bot,
    which equality ignores.

    >>> import tempfile
    >>> from qwirkle_rules import arena
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     results = arena.match(["greedy", "random"], games=2, path=f"{folder}/run.jsonl")
    ...     [(record.deal, record.bots) for record in arena.read_games(f"{folder}/run.jsonl")]
    [(0, ('greedy', 'random')), (0, ('random', 'greedy'))]
    """

    game: int
    deal: int
    bots: tuple[str, ...]
    scores: tuple[int, ...]
    ending: str
    winners: tuple[int, ...]
    moves: tuple[int, ...]
    nanoseconds: tuple[int, ...] = attrs.field(eq=False)
    forfeits: tuple[Forfeit, ...] = ()

    @property
    def forfeit(self) -> Forfeit | None:
        """The first of the `forfeits`, or `None`."""
        return self.forfeits[0] if self.forfeits else None


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Standing(Value):
    """How one `bot` did in its `games`, of which it lost `forfeits` by failing to move.

    `win_rate` is from 0 to 1, and a shared win counts as a share. `margin` is the bot's score less
    its opponents' average. `seconds_per_move` is `None` if it never moved, and equality ignores it.

    >>> from qwirkle_rules import arena
    >>> standing = arena.match(["greedy", "greedy"], games=4)["greedy"]
    >>> standing.games, standing.win_rate.value, standing.margin.value
    (4, 0.5, 0.0)
    """

    bot: str
    games: int
    forfeits: int
    win_rate: Estimate
    margin: Estimate
    seconds_per_move: Estimate | None = attrs.field(eq=False)
