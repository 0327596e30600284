"""`qwirkle arena`."""

import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import qwirkle_rules as qr
from qwirkle_rules._support.text import harmless
from qwirkle_rules.bots import NAMES
from qwirkle_rules.cli._arena.signals import Terminated, handling, terminate
from qwirkle_rules.cli._files import OUTPUT, refuse_same_file
from qwirkle_rules.cli._options import variant_option
from qwirkle_rules.cli._plots import require_plottable, save_plot

if TYPE_CHECKING:
    from qwirkle_rules.arena import Results

_MAX_JOBS = 1024
_DIRECTORY = click.Path(file_okay=False, path_type=Path)


@click.command(
    context_settings={"show_default": True},
    epilog=f"A BOT is {', '.join(NAMES)}, or module:function from the current directory. "
    "Arguments may follow, as in search:budget=1000. A program in any language is a BOT too: "
    'give its command, as in "run:node bot.js".',
)
@click.argument("bots", nargs=-1, required=True, metavar="BOT BOT...")
@click.option("--games", type=click.IntRange(min=1), default=1000, help="Games in each match.")
@variant_option
@click.option("--players", type=int, default=2, help="Seats at a table, from 2 to 4.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same deals.")
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    default=60,
    metavar="SECONDS",
    help="How long a run: program may take over one move.",
)
@click.option("--jobs", type=click.IntRange(1, _MAX_JOBS), help="Play in this many processes.")
@click.option("--dask", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
@click.option("--results", "path", type=OUTPUT, help="Keep each game in this file.")
@click.option("--resume", is_flag=True, help="Reuse that file's games: your bots have not changed.")
@click.option("--allow-changes", is_flag=True, help="Reuse them even if they now go differently.")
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
@click.option("--save", type=_DIRECTORY, help="Save each game that is played in this directory.")
@click.option(
    "--forfeits",
    type=_DIRECTORY,
    default="forfeits",
    help="Save forfeited games, if there are any, in this directory.",
)
def arena(
    bots: tuple[str, ...],
    games: int,
    variant: qr.Variant,
    players: int,
    seed: int,
    time_limit: float,
    jobs: int | None,
    dask: str | None,
    path: Path | None,
    resume: bool,
    allow_changes: bool,
    replay: int | None,
    style: str,
    plot: Path | None,
    save: Path | None,
    forfeits: Path,
) -> None:
    """Find out which bot is better.

    More bots than seats play a round robin. With fewer, copies of the last bot fill the table.
    """
    from concurrent.futures import BrokenExecutor

    from qwirkle_rules import arena
    from qwirkle_rules.cli._arena import executors, programs, saves

    if jobs is not None and dask is not None:
        raise click.UsageError("Use --jobs or --dask, not both.")
    if str(path) == "-":
        raise click.UsageError("--results needs a file. For the figures as JSON, use --format.")
    if (resume or allow_changes) and (not path or replay is not None):
        option = "--resume" if resume else "--allow-changes"
        raise click.UsageError(f"{option} is for resuming a run from its --results.")
    if replay is not None and (plot or save or style != "table"):
        raise click.UsageError("--replay prints a save, so it has no --save, --plot or --format.")
    refuse_same_file(path, plot, "--results and --plot")
    if plot:
        require_plottable(plot)
    resuming = "Use --results to be able to resume."
    if path:
        resuming = f"To go on from {harmless(str(path))}, run the same command with --resume."
    entrants = [programs.entrant(bot, time_limit) for bot in bots]
    names = [each for each in entrants if isinstance(each, str)]
    if dask is None:
        workers = executors.processes(jobs or 1, names, variant)
    else:
        workers = executors.cluster(dask, names, variant)
    run: dict[str, Any] = {"variant": variant, "players": players, "seed": seed, "path": path}
    so_far = None
    try:
        # What a bot prints must not end up among the figures.
        with (
            handling(signal.SIGTERM, terminate),
            executors.output_diverted(),
            workers as (executor, backlog),
        ):
            if replay is not None:
                replayed = arena.replay(entrants, game=replay, executor=executor, **run)
            else:
                so_far = results = (arena.round_robin if len(bots) > players else arena.match)(
                    entrants,
                    games=games,
                    executor=executor,
                    backlog=backlog,
                    resume=resume,
                    allow_changes=allow_changes,
                    progress=sys.stderr.isatty(),
                    on_game=partial(saves.save_game, save) if save else None,
                    **run,
                )
        if replay is not None:
            saves.print_game(*replayed)
            return
        _print_figures(results, style)
        if path and not (results.reused and style == "table"):  # The table has said so itself.
            reuse = f"Reused {results.reused:,} of {results.games:,} games from {path}."
            click.echo(harmless(reuse), err=True)
        saves.save_forfeits(results, forfeits)
        if plot:
            save_plot(results.plot(), plot)
    except KeyboardInterrupt as interrupt:
        so_far = getattr(interrupt, "results", so_far)
        if so_far and so_far.games:
            _print_figures(so_far, style)
            saves.save_forfeits(so_far, forfeits)
        whose = getattr(interrupt, "__notes__", [])[:1]
        click.echo(" ".join(["Interrupted.", *whose, resuming]), err=True)
        raise click.exceptions.Exit(143 if isinstance(interrupt, Terminated) else 130) from None
    except BrokenExecutor as error:
        raise qr.QwirkleError(f"{error} {resuming}") from error
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (path and not path.exists()):
            raise
        raise OSError(
            error.errno, f"{error.strerror or error}. {resuming}", error.filename
        ) from error


def _print_figures(results: "Results", style: str) -> None:
    writers = {"table": lambda: f"{results}\n", "csv": results.to_csv, "jsonl": results.to_jsonl}
    try:
        click.echo(writers[style](), nl=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, "Cannot write standard output") from error
