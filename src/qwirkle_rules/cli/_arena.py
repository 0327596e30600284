"""`qwirkle arena`."""

import errno
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import qwirkle_rules as qr
from qwirkle_rules import notation
from qwirkle_rules._support.extras import needs_extra
from qwirkle_rules._support.text import harmless
from qwirkle_rules.bots import NAMES
from qwirkle_rules.cli._files import OUTPUT, refuse_same_file, write_file
from qwirkle_rules.cli._variants import VARIANTS, variant_option

if TYPE_CHECKING:
    from qwirkle_rules.arena import Forfeit, GameRecord, Results

_PLOT_FORMATS = ("png", "svg", "pdf")
_MAX_JOBS = 1024


@click.command(
    context_settings={"show_default": True},
    epilog=f"A BOT is {', '.join(NAMES)}, or module:function from the current directory. "
    "Arguments may follow, as in search:budget=1000.",
)
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--games", type=click.IntRange(min=1), default=1000, help="Games in each match.")
@variant_option
@click.option("--players", type=int, default=2, help="Seats at a table, from 2 to 4.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same deals.")
@click.option("--jobs", type=click.IntRange(1, _MAX_JOBS), help="Play in this many processes.")
@click.option("--dask", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
@click.option("--results", "path", type=OUTPUT, help="Keep each game here, and resume from it.")
@click.option(
    "--allow-changes", is_flag=True, help="Resume even if a bot or the variant has changed."
)
@click.option(
    "--replay",
    type=click.IntRange(min=0),
    metavar="GAME",
    help="Play only the game with this number, from 0, and print its save.",
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "jsonl"], case_sensitive=False),
    default="table",
    help="How to print the figures.",
)
@click.option("--plot", type=OUTPUT, help="Draw the figures in this .png, .svg or .pdf file.")
@click.option(
    "--forfeits",
    type=click.Path(file_okay=False, path_type=Path),
    default="forfeits",
    help="Save forfeited games, if there are any, in this directory.",
)
def arena(
    bots: tuple[str, ...],
    games: int,
    variant: str,
    players: int,
    seed: int,
    jobs: int | None,
    dask: str | None,
    path: Path | None,
    allow_changes: bool,
    replay: int | None,
    style: str,
    plot: Path | None,
    forfeits: Path,
) -> None:
    """Find out which bot is better.

    More bots than seats play a round robin. With fewer, copies of the last bot fill the table.
    """
    from concurrent.futures import BrokenExecutor

    from qwirkle_rules import arena
    from qwirkle_rules.cli import _workers

    if jobs is not None and dask is not None:
        raise click.UsageError("Use --jobs or --dask, not both.")
    if str(path) == "-":
        raise click.UsageError("--results needs a file. For the figures as JSON, use --format.")
    if allow_changes and (not path or replay is not None):
        raise click.UsageError("--allow-changes is for resuming a run from its --results.")
    if replay is not None and (plot or style != "table"):
        raise click.UsageError("--replay prints a save, so it has no --plot or --format.")
    refuse_same_file(path, plot, "--results and --plot")
    if plot:
        _require_plottable(plot)
    resuming = "Run the same command to resume." if path else "Use --results to be able to resume."
    workers = (
        _workers.cluster(dask, bots) if dask is not None else _workers.processes(jobs or 1, bots)
    )
    try:
        # What a bot prints must not end up among the figures.
        with _workers.output_diverted(), workers as (executor, backlog):
            run: Callable[..., Any] = partial(arena.replay, game=replay)
            if replay is None:
                run = partial(
                    arena.round_robin if len(bots) > players else arena.match,
                    games=games,
                    backlog=backlog,
                    allow_changes=allow_changes,
                    progress=sys.stderr.isatty(),
                )
            results = run(
                bots,
                variant=VARIANTS[variant],
                players=players,
                seed=seed,
                executor=executor,
                path=path,
            )
    except KeyboardInterrupt:
        click.echo(f"Interrupted. {resuming}", err=True)
        raise click.exceptions.Exit(130) from None
    except BrokenExecutor as error:
        raise qr.QwirkleError(f"{error} {resuming}") from error
    if replay is not None:
        _print_game(*results)
        return
    writers = {"table": lambda: f"{results}\n", "csv": results.to_csv, "jsonl": results.to_jsonl}
    click.echo(writers[style](), nl=False)
    if path and not (results.reused and style == "table"):  # The table has said so itself.
        reuse = f"Reused {results.reused:,} of {results.games:,} games from {harmless(str(path))}."
        click.echo(reuse, err=True)
    _save_forfeits(results, forfeits)
    if plot:
        _save_plot(results, plot)


def _print_game(record: "GameRecord", game: qr.Game) -> None:
    seats = ", ".join(map("{} {}".format, record.bots, record.scores))
    click.echo(f"Game {record.game}, by seat: {seats}.", err=True)
    if record.forfeit:
        click.echo(f"{record.forfeit.bot} forfeited: {record.forfeit.message}", err=True)
    click.echo(notation.dumps(game, include_seed=True), nl=False)


def _require_plottable(plot: Path) -> None:
    """Fail now, and not after the games, if the plot cannot be made."""
    if plot.suffix[1:].lower() not in _PLOT_FORMATS:
        raise click.BadParameter("The name must end in .png, .svg or .pdf.", param_hint="--plot")
    if not plot.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), f"Cannot write {plot}")
    with needs_extra("arena"):
        import matplotlib  # noqa: F401


def _save_plot(results: "Results", plot: Path) -> None:
    picture = io.BytesIO()
    results.plot().savefig(picture, format=plot.suffix[1:].lower(), dpi=150)
    write_file(plot, picture.getvalue())


def _save_forfeits(results: "Results", directory: Path) -> None:
    """Save the games that the results hold, and explain each bot's first."""
    explained = set()
    for forfeit in results.forfeits:
        fate = _save_forfeit(forfeit, directory)
        if forfeit.bot not in explained:
            explained.add(forfeit.bot)
            standing = results[forfeit.bot]
            click.echo(
                f"\n{forfeit.bot} forfeited {standing.forfeits:,} of {standing.games:,} games. "
                f"In the first, game {forfeit.game}, it had seed={forfeit.seed}:\n"
                f"  {forfeit.message}\n"
                f"  {fate}",
                err=True,
            )


def _save_forfeit(forfeit: "Forfeit", directory: Path) -> str:
    """Save a game if it can be, and say what became of it."""
    from hashlib import blake2s

    if not forfeit.save:
        return "The game is too large to save."
    # Named by its content, a save never replaces one from another run.
    mark = blake2s(forfeit.save.encode(), digest_size=4).hexdigest()
    file = directory / f"game-{forfeit.game}-{mark}.json"
    directory.mkdir(parents=True, exist_ok=True)
    write_file(file, forfeit.save)
    return f"Saved as {harmless(str(file))}"
