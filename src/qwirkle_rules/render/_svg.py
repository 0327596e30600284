"""Pictures for a page."""

from collections.abc import Mapping, Sequence

from qwirkle_rules import (
    Board,
    Color,
    Hand,
    Move,
    Place,
    QwirkleError,
    Resign,
    State,
    Tile,
    Variant,
    Violation,
)
from qwirkle_rules._support.arguments import require, require_variant
from qwirkle_rules.render import _panels
from qwirkle_rules.render._artwork import PALETTES, Artist, Theme
from qwirkle_rules.render._markup import INK, Panel, element, moved
from qwirkle_rules.render._scene import (
    Cells,
    Drawable,
    faces_of,
    mat_of,
    require_drawable,
    scene_of,
)
from qwirkle_rules.render._seats import names_for
from qwirkle_rules.render._words import Words

_BORDER = 12
_PAPER = "#f6f1e4"


def svg(
    thing: Drawable,
    /,
    *,
    names: Sequence[str] | None = None,
    variant: Variant | None = None,
    theme: Theme = "standard",
    last: Move | Resign | Cells | None = None,
    draft: Place | None = None,
    candidates: Cells = (),
    violation: Violation | None = None,
    include: Cells = (),
    coordinates: bool = True,
    words: Mapping[str, str] | None = None,
) -> str:
    """Return a tile, a hand, a board or a state as SVG, to save or to put straight into HTML.

    A state shows every hand that it knows, so draw a `view` for a player. `names` has one name for
    each of a state's seats. Pieces are cubes if the state's variant, or else `variant`, has pieces
    with several faces, and lie on its mat if it has one.
    `theme="color-blind"` also writes each color's letter on its pieces. `words` replaces any of
    the templates in `WORDS`, so that a picture can speak another language.

    A board can highlight the `last` play, a `draft` of pieces that are not played yet, `candidates`
    for the next piece, and a `violation`'s cells. The picture grows to show those and the cells in
    `include`, up to 12 cells beyond the board's outermost pieces.

    `coordinates=False` leaves out the labels. A player who has resigned is dimmed. A mat is drawn
    whole, with a ring on its start and each premium tinted.

    >>> from qwirkle_rules import render
    >>> picture = render.svg(qr.Board({(0, 0): qr.Tile.parse("R1")}), last=[(0, 0)])
    >>> 'aria-label="red circle at (0, 0), last play" data-x="0" data-y="0"' in picture
    True
    """
    require_drawable(thing)
    wording = Words(words)
    artist = _artist(theme, thing.variant if isinstance(thing, State) else variant, wording)
    if isinstance(thing, Tile | Hand):
        title = wording.say("title.hand" if isinstance(thing, Hand) else "title.piece")
        return _document(_panels.row(faces_of(thing), artist, wording), title)
    scene = scene_of(
        thing if isinstance(thing, Board) else thing.board,
        mat_of(thing, variant),
        last=last,
        draft=draft,
        candidates=candidates,
        violation=violation,
        include=include,
        margin=1,
    )
    panels = [_panels.grid(scene, artist, wording, coordinates)]
    if isinstance(thing, State):
        names = names_for(thing, names, wording)
        panels.append(_panels.players(thing, names, artist, wording, panels[0].width))
    return _document(_on_paper(panels), wording.say("title.game"))


def _artist(theme: Theme, variant: Variant | None, words: Words) -> Artist:
    require(theme, str, "theme")
    if theme not in PALETTES:
        raise QwirkleError(f"There is no theme {theme[:30]!r}. Use {' or '.join(PALETTES)}.")
    if variant is not None:
        require_variant(variant)
    letters = tuple(words.say(f"letter.{color.value}") for color in Color)
    return Artist(theme, cubes=variant is not None and variant.rules.rolls, letters=letters)


def _on_paper(panels: list[Panel]) -> Panel:
    """Stack panels, centered, on a background that suits light and dark pages."""
    width = max(panel.width for panel in panels) + 2 * _BORDER
    height, stacked = _BORDER, ""
    for panel in panels:
        stacked += moved((width - panel.width) // 2, height, panel.markup)
        height += panel.height + _BORDER
    paper = element("rect", width=width, height=height, rx=16, fill=_PAPER)
    return Panel(paper + stacked, width, height)


def _document(panel: Panel, title: str) -> str:
    return element(
        "svg",
        panel.markup,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {panel.width} {panel.height}",
        width=panel.width,
        height=panel.height,
        font_family="system-ui, sans-serif",
        fill=INK,
        role="group",
        aria_label=title,
    )
