"""What a title cannot be: a placement, or a setting that would not be obeyed."""

import re
from collections.abc import Collection, Iterable

from qwirkle_rules import Color, NotationError
from qwirkle_rules.notation._boards import has_a_tile, is_a_row
from qwirkle_rules.notation._moves import AT_A_CELL
from qwirkle_rules.notation._sheets.lines import Line
from qwirkle_rules.notation._text import folded, quoted

SCORES_SO_FAR = (
    "Give the scores so far as 'scores: Anna 2, Chris 3'. That needs a grid under 'board:'."
)

# These match folded text.
_TILE = rf"\b(?:[roygbp][0-9]|(?:{'|'.join(color.value for color in Color)})[ -]\w+)"
_PLACEMENT = re.compile(
    f"{AT_A_CELL.pattern}"
    r"|\b\w[0-9] ?@"  # a code at anything
    rf"|(?:@|\bat|{_TILE})[ (]*-?[0-9]{{1,2}}[ ,.;]+-?[0-9](?![0-9])"  # a cell, however written
    r"|(?<![0-9.:])0 ?, ?0\b"  # where most games open
)
_PIECES = "(?:tiles?|cubes?|pieces?)"
_FEW = "(?:an?|one|two|[0-9]+)"
_LOST = "(?:mis+ing|lost)"
# A number that is no part of a date, a rule or a count of games.
_SCORE = r"(?<![0-9][./])\b0?[1-9][0-9]{0,2}\b(?![./][0-9]+[./][0-9]| per | games?\b)"
# For each thing that a line may seem to set: how such a line looks, and what to write instead.
_LOOKS = {
    "variant": (
        r"^cubes\b|\bvari[ae]nt(?: ?:|\W+cubes)|^vari[ae]nt\b|qwirkle cubes"
        r"|(?::|^rules|^game) ?cubes?$",
        "Say which game this is, with a line 'variant: tiles' or 'variant: cubes'.",
    ),
    "players": (
        r"^players?[ :]|\bplayers ?:|\b[0-9] players\b",
        "Say who plays, as in 'players: Anna, Chris'.",
    ),
    "missing": (
        rf"\b{_LOST}(?: {_PIECES})? ?[:=]|(?:^|[-,;:(] ?){_LOST}(?: {_PIECES})?\W+(?:[0-9]|{_TILE})"
        rf"|\b(?:{_LOST} {_FEW}|{_FEW} {_LOST}) (?:{_PIECES}|{_TILE})"
        rf"|(?:\b{_PIECES}|{_TILE})(?: is| are| was| went)? {_LOST}\b"
        r"|\b(?:10[0-7] tiles|8[0-9] cubes)\b",
        "If the set has lost pieces, give 'missing: 1' a line of its own.",
    ),
    "bag": (
        rf"^(?:{_PIECES} )?(?:(?:in (?:the )?)?bag(?: size)?|left|{_PIECES})"
        rf"(?: {_PIECES})?\W+[0-9]|\bbag ?: ?[0-9]",
        "The bag is worked out. If the set has lost pieces, write 'missing: 1'.",
    ),
    "scores": (
        r"^(?:start(?:ing)? )?(?:scores?|points|totals?|hands|handicap)"
        rf"(?: so far)?(?::.*|\W+){_SCORE}",
        SCORES_SO_FAR,
    ),
    "seat": (
        r"^to (?:move|play)\b|^\w+ to (?:move|play)\W*$",
        "The first turn shows who moves. Before any turn, list that player first in 'players:'.",
    ),
    "end": (r"^end\W+blocked", "It goes below the last turn."),
}


def places_a_piece(line: Line) -> bool:
    """Say whether a line puts a piece at a cell, though it may be mistyped."""
    return bool(_PLACEMENT.search(folded(f"{line.label.partition('#')[0]}: {line.rest or ''}")))


def refuse_lost_settings(
    title: Iterable[Line], settled: set[str], names: Collection[str], *, has_turns: bool
) -> None:
    """Refuse a line of the title that seems meant to set something that is not `settled`."""
    for line in title:
        plain = folded(line.text)
        seems = {setting for setting, (looks, _) in _LOOKS.items() if re.search(looks, plain)}
        if "board" in settled and _has_scores(plain, names):
            seems.add("scores")
        if not has_turns and re.match(r"(?:next|turn|first(?: player)?|starts|opener) ?:", plain):
            seems.add("seat")
        if lost := seems - settled:
            message = f"{quoted(line.text)} looks like a setting. {_LOOKS[min(lost)][1]}"
            raise NotationError(message, line=line.number)
        if is_a_row(plain) and has_a_tile(plain):
            message = "This looks like a grid. On a sheet, it goes under a line 'board:'."
            raise NotationError(message, line=line.number)


def _has_scores(text: str, names: Collection[str]) -> bool:
    """Say whether some text has a number soon after a player's name, or ends in a list of them."""
    anyone = "|".join(map(re.escape, names)) or "(?!)"
    after_a_name = rf"\b(?:{anyone})(?: (?:has|had|is on|on|with))?\W+{_SCORE}"
    return bool(re.search(rf"{after_a_name}|^\D*[0-9]{{1,3}}(?:[,; ]+[0-9]{{1,3}})+\W*$", text))
