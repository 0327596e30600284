"""Score sheets, read in one pass: bytes to text, text to rows, rows to turns, turns to a game."""

from collections.abc import Iterable

import attrs

from qwirkle_rules import NotationError, State, Variant
from qwirkle_rules._support.arguments import as_annotated, require_variant
from qwirkle_rules._support.value import Value
from qwirkle_rules.notation._rows import rows_of
from qwirkle_rules.notation._sheets.contents import contents_of
from qwirkle_rules.notation._sheets.lines import Line
from qwirkle_rules.notation._sheets.scoring import Scorekeeper, SheetRow
from qwirkle_rules.notation._sheets.seating import seating_of
from qwirkle_rules.notation._sheets.start import starting_state
from qwirkle_rules.notation._sheets.titles import refuse_lost_settings
from qwirkle_rules.notation._text import decoded, folded, on_line, quoted
from qwirkle_rules.notation._variants import by_name, unknown_rules


@attrs.frozen(kw_only=True, field_transformer=as_annotated, repr=False)
class Sheet(Value):
    """A checked score sheet: its `title`, the `names` in seat order, its `rows` and its `state`.

    The state's hands are unknown. A sheet that stops in its first round may name fewer players
    than the state has seats, and `seats_are_assumed` says whether more could be playing.
    `settlement` is what a variant's `final_scores` gave each seat at the end, which no row's points
    or total include. It is empty if that is nothing.

    >>> from qwirkle_rules import notation
    >>> sheet = notation.parse_sheet('''
    ...     Anna: R1@0,0 R4@1,0
    ...     Chris: R5@2,0
    ... ''')
    >>> sheet.names, sheet.state.scores, sheet.state.bag_size
    (('Anna', 'Chris'), (2, 3), 93)
    """

    title: str | None
    names: tuple[str, ...]
    rows: tuple[SheetRow, ...]
    state: State
    settlement: tuple[int, ...] = ()
    seats_are_assumed: bool = False

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.rows)} rows at {self.state!r}>"


def parse_sheet(
    text: str | bytes, *, variants: Iterable[Variant] = (), default: Variant | None = None
) -> Sheet:
    """Read and score a sheet: an optional `variant:` line, then `Name: move` for each turn.

    The sheet may be a spreadsheet saved as CSV. Pass a file's bytes, and its encoding is worked
    out. It may name any of `variants`; one that names no rules is played by `default`, or else
    with tiles. Raises `NotationError` or `IllegalMoveError`, each with the `line` at fault.

    >>> from qwirkle_rules import notation
    >>> notation.parse_sheet('''Anna: R1@0,0 R4@1,0
    ...                         Chris: R1@2,0''')
    Traceback (most recent call last):
    qwirkle_rules.IllegalMoveError: Line 2: The red circle at (2, 0) would be the second red...
    """
    known = by_name(variants)
    if default is not None:
        require_variant(default)
    found = contents_of(rows_of(decoded(text)))
    named = found.settings.get("variant")
    chosen = _variant_named(named, known) if named else default
    variant = known["tiles/1"] if chosen is None else chosen
    seating = seating_of(found, variant)
    settled = {*found.settings}
    settled |= set() if chosen is None else {"variant"}
    settled |= set() if seating.is_assumed else {"players"}
    refuse_lost_settings(found.title, settled, seating.names, has_turns=bool(found.turns))
    keeper = Scorekeeper(starting_state(found, variant, seating), seating, settled)
    for line in found.turns:
        with on_line(line.number):
            keeper.read(line)
    totals = dict(enumerate(keeper.start.scores)) | {row.seat: row.total for row in keeper.rows}
    settlement = tuple(score - totals[seat] for seat, score in enumerate(keeper.state.scores))
    return Sheet(
        title=" ".join(line.text for line in found.title) or None,
        names=tuple(seating.names.values()),
        rows=tuple(keeper.rows),
        state=keeper.state,
        settlement=settlement if any(settlement) else (),
        seats_are_assumed=seating.is_assumed,
    )


def _variant_named(line: Line, known: dict[str, Variant]) -> Variant:
    if line.rest in known:
        return known[line.rest]
    given = (line.rest or "").rstrip(",;")
    wanted = {folded(given), folded(given).removeprefix("qwirkle ")}
    names = [name for name in known if wanted & {folded(name), folded(name).partition("/")[0]}]
    with on_line(line.number):
        if not names:
            raise unknown_rules(given, known)
        if any(known[name] != known[names[0]] for name in names):
            raise NotationError(f"{quoted(given)} could be {' or '.join(names)}. Write which.")
    return known[names[0]]
