"""Moves and hands as text."""

import re

from qwirkle_rules import (
    Cell,
    Color,
    Exchange,
    Hand,
    Move,
    NotationError,
    Pass,
    Place,
    Reroll,
    Resign,
    Tile,
)
from qwirkle_rules._support.arguments import require, wrong_type
from qwirkle_rules.notation._text import folded, quoted, read_integer, refuse_long, writable
from qwirkle_rules.variants import Alternative

# These match folded text. `Tile.parse` judges whatever stands where a tile should.
_COLOR = "|".join(color.value for color in Color)
_TILE = rf"(?:{_COLOR})[ -][a-z]+|\w+"
_NUMBER = r"[-+]? ?[0-9]+"
_GAP = r"(?:[ ,;]+(?:(?:and|&) )?|$)"
_AT = r"(?: ?@ ?| at | ?(?=\())"
_PIECE = re.compile(rf"({_TILE}){_AT}(\( ?)?({_NUMBER}) ?, ?({_NUMBER})(?(2) ?\)){_GAP}")
_HELD = re.compile(rf"({_TILE}|\?){_GAP}")
_VERB = re.compile(
    r"(?:(?P<pass>pass(?:e[sd])?)"
    r"|(?P<exchange>(?:exchange|trade)[sd]?|swap(?:s|ped)?)"
    r"|(?P<reroll>re-?roll(?:s|ed)?))(?: |$)"
)
_COUNT = re.compile(r"([0-9]{1,2})(?: tiles?)?")
RESIGNS = re.compile(r"resign(?:s|ed)?\.?")

# For recognizing a placement, even a mistyped one, without reading it.
_CELL = rf"{_AT}\(? ?{_NUMBER} ?, ?{_NUMBER}"
AT_A_CELL = re.compile(rf"\w{_CELL}")
A_PIECE = re.compile(rf"(?:{_TILE}){_CELL}")


def parse_move(text: str) -> Move:
    """Read a move: `R1@0,0 R4@1,0`, `exchange R1 G2`, `exchange 2`, `reroll R1` or `pass`.

    Letter case and spacing are free, and ordinary words will do: `red circle at 0,0`, `swap 2`.
    Raises `NotationError`, or `IllegalMoveError` for two pieces in one cell.

    >>> from qwirkle_rules import notation
    >>> notation.parse_move("red square @ 1, 0  r1@0,0")
    Place(R1@0,0 R4@1,0)
    """
    words = _words_of(text).removesuffix(".")
    if not words:
        raise NotationError("The move is missing.")
    if RESIGNS.fullmatch(words):
        raise NotationError("Resigning is not a move. On a score sheet, write 'Anna: resigns'.")
    verb = _VERB.match(words)
    if not verb:
        return _place(words)
    name, rest = verb.lastgroup, words[verb.end() :]
    if "@" in rest or AT_A_CELL.search(rest):
        raise NotationError(f"'{name}' and a placement are two moves. Give each its own line.")
    if name == "pass":
        if rest:
            raise NotationError(f"Nothing can follow 'pass', but {quoted(rest)} does.")
        return Pass()
    return _exchange(rest) if name == "exchange" else _reroll(rest)


def format_move(move: Move | Resign) -> str:
    """Write a move as `parse_move` reads it, or a resignation as a score sheet has it.

    A move of a variant's own kind has no notation. It is shown by its `repr`.

    >>> from qwirkle_rules import notation
    >>> notation.format_move(qr.Exchange([qr.Tile.parse("G2"), qr.Tile.parse("R1")]))
    'exchange R1 G2'
    """
    match move:
        case Alternative() if type(move) not in (Exchange, Reroll, Pass):
            return repr(move)
        case Place(pieces):
            return " ".join(f"{tile.code}@{writable(x)},{writable(y)}" for (x, y), tile in pieces)
        case Exchange(()):
            return f"exchange {move.unknown}"
        case Exchange(tiles):
            return f"exchange {format_hand(Hand(tiles, unknown=move.unknown))}"
        case Reroll(tiles):
            return f"reroll {format_hand(Hand(tiles))}".rstrip()
        case Pass():
            return "pass"
        case Resign():
            return "resigns"
    raise wrong_type("move", "a move, such as a Place or an Exchange", move)


def parse_hand(text: str) -> Hand:
    """Read tiles as codes or in words, with `?` for each unknown one.

    >>> from qwirkle_rules import notation
    >>> notation.parse_hand("G2, red circle, ?")
    Hand(R1 G2 ?)
    """
    return _hand(_words_of(text))


def format_hand(hand: Hand) -> str:
    """Write a hand as `parse_hand` reads it.

    >>> from qwirkle_rules import notation
    >>> notation.format_hand(qr.Hand([qr.Tile.parse("red circle")], unknown=1))
    'R1 ?'
    """
    require(hand, Hand, "hand")
    return " ".join([tile.code for tile in hand.tiles] + ["?"] * hand.unknown)


def _words_of(text: str) -> str:
    require(text, str, "text")
    refuse_long(text)
    return folded(text)


def _place(words: str) -> Place:
    pieces = []
    for found in _each(
        _PIECE, words, "a move such as R1@0,0 R4@1,0, exchange 2, reroll R1 or pass"
    ):
        x, y = (read_integer(number.replace(" ", "")) for number in found.group(3, 4))
        pieces.append((Cell(x, y), _tile(found[1])))
    return Place(pieces)


def _exchange(words: str) -> Exchange:
    if not words:
        raise NotationError("Say how many tiles are exchanged, or which: exchange 2.")
    if count := _COUNT.fullmatch(words):
        return Exchange(unknown=int(count[1]))
    hand = _hand(words)
    return Exchange(hand.tiles, unknown=hand.unknown)


def _reroll(words: str) -> Reroll:
    if not words or "?" in words or _COUNT.fullmatch(words):
        raise NotationError("A re-roll names its cubes by the faces they showed: reroll R1 G2.")
    return Reroll(_hand(words).tiles)


def _hand(words: str) -> Hand:
    names = [found[1] for found in _each(_HELD, words, "tiles such as R1 G2")]
    if len(names) > 99:
        raise NotationError("There are too many tiles: the limit is 99.")
    return Hand([_tile(name) for name in names if name != "?"], unknown=names.count("?"))


def _tile(name: str) -> Tile:
    # Codes go back to capitals, so that an error shows them as the manual does.
    return Tile.parse(name.upper() if len(name) == 2 else name.replace("-", " "))


def _each(pattern: re.Pattern[str], words: str, wanted: str) -> list[re.Match[str]]:
    """Return the matches that make up all of `words`. Unlike `finditer`, this skips nothing."""
    matches = []
    at = 0
    while at < len(words):
        found = pattern.match(words, at)
        if not found:
            raise NotationError(f"{quoted(words[at:])} cannot be read. Write {wanted}.")
        matches.append(found)
        at = found.end()
    return matches
