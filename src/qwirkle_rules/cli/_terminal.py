"""Printing, such that users' text stays text."""

from collections.abc import Iterable, Sequence

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from qwirkle_rules._support.text import harmless


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    """Print columns, with numbers to the right and floats to a tenth. No cell is read as markup."""
    cells = list(rows)
    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        is_number = any(isinstance(row[column], int | float) for row in cells)
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    for row in cells:
        texts = (f"{cell:z.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        table.add_row(*(Text(harmless(text)) for text in texts))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000  # A file or a pipe has no edge to wrap at.
    if console.no_color:
        table.header_style = ""
    with console.capture() as captured:
        console.print(table)
    for line in captured.get().splitlines():
        click.echo(line.rstrip())


def percent(chance: float) -> str:
    """Return a chance in whole percent. Only a certainty shows as 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
