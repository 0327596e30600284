"""Writing SVG elements. Everything that goes into one as a value or as words is escaped here."""

from html import escape

import attrs

INK, FAINT_INK = "#2b2a27", "#6f6857"


def element(name: str, *children: str, **attributes: object) -> str:
    """Return an element. `stroke_width=2` becomes `stroke-width="2"`, and `None` is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(_plain(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _plain(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def label(words: str, x: float, y: float, **attributes: object) -> str:
    """Return a line of text."""
    return element("text", escape(words), x=x, y=y, **attributes)


def square(side: float, **attributes: object) -> str:
    """Return a square centered on the origin."""
    return element("rect", x=-side / 2, y=-side / 2, width=side, height=side, **attributes)


def moved(x: float, y: float, *children: str, **attributes: object) -> str:
    """Return a group whose origin is at a point."""
    return element("g", *children, transform=f"translate({_plain(x)} {_plain(y)})", **attributes)


@attrs.frozen
class Panel:
    """A drawing whose top left corner is the origin, with the room that it takes."""

    markup: str
    width: int
    height: int
