"""Every word in a picture, and a caller's replacements for them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from string import Formatter

from qwirkle_rules import ALL_TILES, Color, QwirkleError, Shape, Tile
from qwirkle_rules._support.arguments import number_text, require
from qwirkle_rules._support.text import harmless
from qwirkle_rules._support.value import FrozenMap

_ENGLISH = {
    **{f"color.{color.value}": color.value for color in Color},
    **{f"letter.{color.value}": color.name[0] for color in Color},
    **{f"shape.{shape.value}": shape.value for shape in Shape},
    "tile": "{color} {shape}",
    "tile.unknown": "unknown piece",
    "cell": "{tile} at ({x}, {y})",
    "cell.empty": "empty at ({x}, {y})",
    "mark.violation": "breaks a rule",
    "mark.draft": "not played yet",
    "mark.candidate": "playable",
    "mark.last": "last play",
    "mat.off": "off the mat",
    "mat.start": "start",
    "mat.premium": "premium of {points}",
    "seat": "Seat {seat}",
    "player": "{name}, {points} points",
    "player.resigned": "resigned",
    "player.aside": "aside: {pieces}",
    "status.start": "Nobody has started. {bag} in the bag.",
    "status.draw": "{name} to draw. {bag} in the bag.",
    "status.roll": "{name} to roll. {bag} in the bag.",
    "status.move": "{name} to move. {bag} in the bag.",
    "status.winner": "{name} wins: {ending}.",
    "status.winners": "{names} win: {ending}.",
    "status.resigned": "{name} resigned.",
    "ending.went_out": "the last piece was placed",
    "ending.blocked": "nothing more fits",
    "ending.stalled": "nobody placed",
    "ending.resigned": "the others resigned",
    "title.game": "Qwirkle",
    "title.board": "Board",
    "title.hand": "Hand",
    "title.piece": "Piece",
    "title.aside": "Set aside",
    "join.names": " and ",
    "join.phrases": ", ",
    "number.offset": "{axis} = label {sign} {base}",
    "number.huge": "about {power}",
}
WORDS: Mapping[str, str] = FrozenMap(_ENGLISH.items())

# Where a color's word agrees with its shape's, one pattern cannot name every tile.
_SINGLE_TILES = {f"tile.{tile.code}" for tile in ALL_TILES}


class Words:
    """The English templates, with a caller's laid over them."""

    def __init__(self, replacements: Mapping[str, str] | None) -> None:
        require(replacements, Mapping | None, "words")
        given = (replacements or {}).items()
        self._templates = _ENGLISH | {key: _checked(key, template) for key, template in given}

    def say(self, key: str, **values: int | str) -> str:
        """Fill in a template, with text that is harmless already."""
        texts = {name: self.number(v) if isinstance(v, int) else v for name, v in values.items()}
        return self._templates[key].format_map(texts)

    def number(self, number: int) -> str:
        """Return a number in digits, or roughly if it is too long for that."""
        digits, _, power = number_text(number).partition(" ")
        return self.say("number.huge", power=power) if power else digits

    def tile(self, tile: Tile | None) -> str:
        """Name a piece, or one whose face is not known."""
        if tile is None:
            return self.say("tile.unknown")
        own = f"tile.{tile.code}"
        color, shape = self.say(f"color.{tile.color.value}"), self.say(f"shape.{tile.shape.value}")
        return self.say(own if own in self._templates else "tile", color=color, shape=shape)

    def ending(self, reason: str) -> str:
        """Say why a game ended. A variant's own reason stands for itself unless it is replaced."""
        key = f"ending.{reason}"
        return self.say(key) if key in self._templates else reason.replace("_", " ")

    def phrases(self, phrases: Iterable[str]) -> str:
        """Join the parts of a spoken label."""
        return self.say("join.phrases").join(phrases)


def _checked(key: str, template: str) -> str:
    """Return a caller's template, made harmless, if its key and its placeholders exist."""
    require(key, str, "Each key of words")
    allowed = _placeholders_for(key)
    require(template, str, f"words[{key!r}]")
    template = harmless(template)
    try:
        wrong = sorted(_placeholders_in(template) - allowed)
    except ValueError:
        raise QwirkleError(f"words[{key!r}] has a stray brace. Double it to show one.") from None
    if wrong:
        offer = f"only {', '.join(sorted(allowed))}" if allowed else "no placeholders"
        raise QwirkleError(f"words[{key!r}] cannot use {wrong[0][:30]}. It takes {offer}.")
    return template


def _placeholders_for(key: str) -> set[str]:
    if key == "seat":
        return {"{seat}", "{number}"}
    if key in _ENGLISH or key in _SINGLE_TILES:
        return _placeholders_in(_ENGLISH.get(key, _ENGLISH["tile"]))
    if key.startswith("ending."):
        return set()
    close = get_close_matches(key[:50], _ENGLISH, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else "The keys are in render.WORDS."
    raise QwirkleError(f"words has no key {key[:50]!r}. {hint}")


def _placeholders_in(template: str) -> set[str]:
    """Return each as it is written, so that `{name.upper}` or `{name:99}` is not `{name}`."""
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }
