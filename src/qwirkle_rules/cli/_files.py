"""Opening the file that a command is given, and writing files whole or not at all."""

import errno
import os
import shutil
import sys
from pathlib import Path
from typing import IO, Any, BinaryIO

import click


class _Input(click.File):
    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> IO[Any]:
        if value == "-" and sys.stdin is None:
            self.fail("Standard input is closed.", param, ctx)
        return super().convert(value, param, ctx)


INPUT = _Input("rb")
OUTPUT = click.Path(dir_okay=False, readable=False, writable=True, path_type=Path)


def write_file(path: Path, content: str | bytes) -> None:
    """Write a file, in UTF-8 if it is text. If that fails, what was there before stays."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if str(path) == "-":
            raise OSError(errno.EINVAL, "Give a file's name, since the report goes to the terminal")
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, f"Cannot write {path}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".qwirkle-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_same_file(one: Path | None, other: Path | None, names: str) -> None:
    """Stop a command before it writes one of its files over another."""
    if one and other and os.path.realpath(one) == os.path.realpath(other):
        raise click.UsageError(f"{names} must be different files.")


def refuse_overwriting(file: BinaryIO, output: Path | None, names: str) -> None:
    """Stop a command before it writes over its input, which may have come as standard input."""
    try:
        same = output is not None and os.path.samestat(os.fstat(file.fileno()), output.stat())
    except OSError:  # There is no such output yet, or the input is not a file.
        return
    if same:
        raise click.UsageError(f"{names} must be different files.")
