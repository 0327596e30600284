"""A row as a line of a sheet: `Name: move`, `setting: value`, a heading or plain text."""

import re
from functools import cached_property

import attrs

from qwirkle_rules import NotationError, QwirkleError
from qwirkle_rules.notation._rows import Row
from qwirkle_rules.notation._sheets.cells import (
    Action,
    action_and_points,
    name_in,
    number_in,
    points_in,
)
from qwirkle_rules.notation._text import folded, quoted

SETTINGS = ("variant", "players", "missing", "board", "scores", "hands", "end")

_NUMBERING = re.compile(
    r"""[(\[\#]? (?:(turn|round|move|no\.|nr\.)[ ]?\#?)? ([0-9]{1,9})
        (?: (?:[.)\]]+:?[ ]?(?:-[ ])? | (?:[ ]?-)?[ ](?=\w)) (?=[^:]+:)  # before a name
          | :[ ]? (?=(?:[^#:]|\#[0-9])+:) )                              # as in "Round 2: Anna:"
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT_AFTER_NAMES = "#(?: |$)|(?<=[^ ,;]) ?#(?![0-9])"

# These match folded text.
_HEADING = re.compile(r"[-=*_ ]*(round|turn) ?#?([0-9]{1,9})[-=*_:.,; ]*(?:#.*)?")
_LABEL = re.compile(
    "annotator|club|comments?|date|event|game|host|location|match|notes?|occasion|place|result"
    "|round|scorekeeper|scorer|season|site|source|table|time|title|tournament|venue|where|winner"
    f"|{'|'.join(SETTINGS)}|.*:"
)


@attrs.frozen
class Line(Row):
    """A row's `text` as `label: rest`, less its numbers and its comment.

    A line without a colon has no `rest`. A turn that was made from a table's cells has no `text`.
    """

    text: str = ""
    label: str = ""
    rest: str | None = None
    counts: dict[str, int] = attrs.Factory(dict)  # its turn's numbers, by their series
    points: str = ""  # a spreadsheet's cells beside the move
    total: str = ""

    @cached_property
    def key(self) -> str:
        """The label as it is compared."""
        return folded(self.label)

    @cached_property
    def action(self) -> Action | None:
        """What the player does, if the line can be read as a turn."""
        try:
            return self.turn()[0]
        except QwirkleError:
            return None

    @property
    def has_a_move(self) -> bool:
        """Whether the line is a turn, and not what may follow the last one."""
        return self.action not in (None, "out", "total")

    @property
    def is_heading(self) -> bool:
        """Whether the line is no more than a number, as `Round 2` is."""
        return bool(self.counts) and self.rest is None

    @property
    def is_setting(self) -> bool:
        """Whether the line has a setting's form. A player may have the name of one."""
        return self.key in SETTINGS and self.rest is not None and not (self.counts or self.action)

    def turn(self) -> tuple[Action, int | None]:
        """Return what the player does and the points written for it, or raise `NotationError`."""
        if self.rest is None:
            raise NotationError(
                f"{quoted(self.text)} has no colon. Write a turn as 'Anna: R1@0,0'"
                + (""", or in CSV as 'Anna,"R1@0,0"'.""" if re.match("[^@(]*,", self.text) else ".")
            )
        name_in(self.label)
        (action, beside), points = action_and_points(self.rest), points_in(self.points)
        if beside is not None and points is not None and abs(beside) != abs(points):
            raise NotationError(f"The turn has both {beside} and {points} points. Keep one.")
        return action, beside if points is None else points


def line_of(row: Row) -> Line:
    """Return a row in its parts."""
    first, *others = row.filled
    text = " ".join(row.filled)
    if others and is_a_label(first):
        if folded(first).removesuffix(":") in SETTINGS:
            others = [cell if number_in(cell) is None else str(number_in(cell)) for cell in others]
        text = f"{first.removesuffix(':')}: {', '.join(others)}"
    if heading := _HEADING.fullmatch(folded(text)):
        return Line(row.number, row.cells, text, counts={heading[1]: int(heading[2])})
    counts: dict[str, int] = {}
    words = text.replace("\uff1a", ":")
    while len(counts) < 2 and (numbering := _NUMBERING.match(words)):
        counts[str(numbering[1] or len(counts)).lower()] = int(numbering[2])
        words = words[numbering.end() :]
    # A comment starts only after the colon, because a name may be "Player #1".
    label, colon, rest = (part.strip() for part in words.partition(":"))
    comment = _COMMENT_AFTER_NAMES if folded(label) in ("players", "scores", "hands") else "#"
    rest = re.split(comment, rest)[0].strip()
    return Line(row.number, row.cells, text, label, rest if colon else None, counts)


def is_a_label(cell: str) -> bool:
    """Say whether a spreadsheet's cell says what the cells beside it are, as `Date` does."""
    return bool(_LABEL.fullmatch(folded(cell)))
