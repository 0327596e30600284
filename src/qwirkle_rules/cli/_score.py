"""`qwirkle score`."""

import json
from pathlib import Path
from typing import BinaryIO

import click

import qwirkle_rules as qr
from qwirkle_rules.cli import _report
from qwirkle_rules.cli._files import INPUT, OUTPUT, refuse_overwriting, write_file
from qwirkle_rules.cli._options import file_variant_option
from qwirkle_rules.cli._reading import read_sheet


@click.command()
@click.argument("file", type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print the players and the turns as JSON.")
@click.option("--svg", type=OUTPUT, help="Draw the board in this file.")
@file_variant_option
def score(file: BinaryIO, as_json: bool, svg: Path | None, variant: qr.Variant | None) -> None:
    """Check a score sheet or a save, and add up its points.

    FILE may be - for standard input. A sheet has a line for each turn:

    \b
      variant: tiles
      Anna: R1@0,0 R4@1,0
      Chris: exchange 2
      Anna: blue square @ 1,1 = 2

    A tile is a color (R O Y G B P) and a shape (1 circle, 2 cross, 3 diamond, 4 square, 5 star,
    6 clover). A cell is x,y, with x growing rightward and y downward. Points written after
    a move are checked. A spreadsheet saved as CSV will do too.
    """  # noqa: D301 - Click needs the real character \b.
    refuse_overwriting(file, svg, "FILE and --svg")
    sheet, fault = read_sheet(file, variant)
    if svg and not fault:
        write_file(svg, _report.picture(sheet))
    if as_json:
        error = fault and {"line": fault.line, "message": str(fault)}
        click.echo(json.dumps(_report.as_json(sheet) | {"error": error}, indent=2))
    else:
        _report.print_report(sheet)
    if fault:
        raise fault
