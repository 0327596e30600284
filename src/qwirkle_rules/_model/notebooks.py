"""The one link from the core up to an outer package: values that draw themselves in Jupyter."""

from importlib import import_module


class DrawsItself:
    """A value that `render.svg` can draw. The renderer is imported by name, and only if asked."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(import_module("qwirkle_rules.render").svg(self))
