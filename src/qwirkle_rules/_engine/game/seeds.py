"""Chance from a seed, the same on every platform, Python version and backend."""

import os

from qwirkle_rules._kernel import Rng
from qwirkle_rules._support.arguments import integer

try:  # The module behind `hashlib.blake2s`, without the time that OpenSSL takes to load.
    from _blake2 import blake2s
except ImportError:  # pragma: no cover
    from hashlib import blake2s


def fresh_seed() -> int:
    """Return 128 random bits."""
    return int.from_bytes(os.urandom(16))


class Stream:
    """A game's chance: the nth number is a hash of the seed and n.

    Seeing some of the numbers tells a player nothing about the others.
    """

    __slots__ = ("count", "key")

    def __init__(self, key: bytes, count: int) -> None:
        self.key = key
        self.count = count

    def below(self, limit: int) -> int:
        """Return one of `range(limit)`."""
        self.count += 1
        return int.from_bytes(blake2s(self.key + self.count.to_bytes(8)).digest()) % limit


def key_for(seed: int) -> bytes:
    """Return a caller's seed, which may be any integer, as text."""
    return b"%x" % integer(seed, "seed")


def rng_for(seed: int) -> Rng:
    """Return the kernel's quicker generator, for simulations in which nobody can cheat."""
    return Rng(int.from_bytes(blake2s(key_for(seed)).digest()[:8]))
