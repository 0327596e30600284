"""Who sits where in each game of a run, and which seeds it uses.

A game depends on its number alone, so any worker can play any game. Results files rely on these
answers: changing one takes a new version of that format.
"""

from hashlib import blake2s
from itertools import combinations
from math import comb

import attrs

from qwirkle_rules import QwirkleError
from qwirkle_rules._support.arguments import number_text, require

MAX_NAME = 200
MAX_TABLES = 10_000
MAX_SEED_BITS = 256


@attrs.frozen(kw_only=True)
class Schedule:
    """An endless order of games: each deal, at each table, in each rotation of the seats."""

    variant: str
    bots: tuple[str, ...]
    players: int
    seed: int
    tables: tuple[tuple[str, ...], ...] = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        for name in (self.variant, *self.bots):
            require_name(name)
        if len(set(self.bots)) < len(self.bots):
            raise QwirkleError("Two bots have the same name.")
        if self.players < 2:
            raise QwirkleError("A match needs at least two players.")
        if len(self.bots) < self.players:
            raise QwirkleError(
                f"{len(self.bots)} bots cannot fill {number_text(self.players)} seats."
            )
        if len(self.bots) > MAX_TABLES or comb(len(self.bots), self.players) > MAX_TABLES:
            raise QwirkleError(f"A round robin has at most {MAX_TABLES:,} tables. Use fewer bots.")
        if self.seed.bit_length() > MAX_SEED_BITS:
            raise QwirkleError(f"The seed must fit in {MAX_SEED_BITS} bits.")
        object.__setattr__(self, "tables", tuple(combinations(self.bots, self.players)))

    @property
    def games_a_deal(self) -> int:
        """How many games share one deal."""
        return len(self.tables) * self.players

    def deal(self, game: int) -> int:
        """Return the number of a game's deal."""
        return game // self.games_a_deal

    def seating(self, game: int) -> tuple[str, ...]:
        """Return a game's bots, by seat."""
        table, rotation = divmod(game % self.games_a_deal, self.players)
        # Following a careless player is an advantage that rotating alone would never hand on,
        # so successive deals go through every order around the table.
        first, *waiting = self.tables[table]
        ring, order = [first], self.deal(game)
        while waiting:
            order, pick = divmod(order, len(waiting))
            ring.append(waiting.pop(pick))
        return (*ring[rotation:], *ring[:rotation])

    def deal_seed(self, deal: int) -> int:
        """Return the seed of a deal's games."""
        return _hashed(b"deal %d %d" % (self.seed, deal), size=16)

    def bot_seed(self, deal: int, seat: int, move: int) -> int:
        """Return the seed for a seat's nth move: a separate hash, which hides the deal's seed."""
        # 32 bits are all that some generators accept, NumPy's oldest among them.
        return _hashed(b"bot %d %d %d %d" % (self.seed, deal, seat, move), size=4)


def require_name(name: str) -> None:
    """Check that a name can be shown as it is: it holds no line break and no terminal code."""
    require(name, str, "A name")
    if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
        raise QwirkleError(f"A name is 1 to {MAX_NAME} printable characters, not {name[:40]!r}.")


def _hashed(text: bytes, *, size: int) -> int:
    return int.from_bytes(blake2s(text, digest_size=size).digest())
