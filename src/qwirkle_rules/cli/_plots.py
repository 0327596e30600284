"""Writing the file that `--plot` names."""

import errno
import os
import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.cli._files import write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def require_plottable(plot: Path) -> None:
    """Fail now, and not after the work, if the plot cannot be made."""
    if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter("The name must end in .png, .svg or .pdf.", param_hint="--plot")
    if not plot.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), f"Cannot write {plot}")
    with needs_extra("arena"):
        import matplotlib  # noqa: F401


def save_plot(figure: "Figure", plot: Path) -> None:
    """Write a figure in the format that its name ends in."""
    picture = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # A name may have letters that the font lacks.
        figure.savefig(picture, format=plot.suffix[1:].lower(), dpi=150)
    write_file(plot, picture.getvalue())
