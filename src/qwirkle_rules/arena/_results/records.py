"""What is kept of each game."""

import attrs

from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Forfeit(Value):
    """How the `bot` at `seat` failed to move in game number `game`, and so resigned.

    `reason` is `error`, `not_a_move` or `illegal_move`, and `message` gives the details. `save` is
    the game just before the failure, for `notation.loads`, and `seed` is what the bot was given.
    Of a game too large to save, it is the last position, or else empty.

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
