"""The commands. Each imports what it needs when it runs, so that `--help` and completion stay quick."""

import atexit
import gc
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from checker.base.errors import UserError, choices

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
FOLDER = click.Path(path_type=Path, file_okay=False)

cache_option = click.option(
    "--cache", type=FOLDER, default=".reprocheck", show_default=True, help="Stored runs."
)
open_option = click.option("--open", "show", is_flag=True, help="Open the report in a browser.")


def selection(command: F) -> F:
    for option in (
        click.option("--first-seed", type=click.IntRange(0), help="Count seeds from here, to try new ones."),
        click.option("--max-seeds", type=click.IntRange(1), help="Give every claim up to this many seeds."),
        click.option("--claim", "only", multiple=True, metavar="ID", help="Only the claim with this id."),
        click.option("-k", "keyword", metavar="TEXT", help="Only claims whose id or tags contain this."),
        cache_option,
        click.argument("paths", nargs=-1, required=True, type=PATH),
    ):
        command = option(command)
    return command


def echo(lines: Iterable[str], err: bool = False) -> None:
    from checker.base.privacy import Scrubber
    from checker.base.text import plain

    click.echo(plain(Scrubber().text("\n".join(lines))), err=err)


class Commands(click.Group):
    """The one place where errors become messages and exit codes."""

    def invoke(self, ctx: click.Context) -> Any:
        if sys.getfilesystemencoding() != "utf-8":  # studies are UTF-8, and so are the paths that they name
            os.execv(sys.executable, [sys.executable, "-Xutf8", *sys.orig_argv[1:]])
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # Imports and tables make millions of objects and next to no cycles, so collect seldom, and not at exit.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Interrupted. Finished runs are kept.", err=True)
            ctx.exit(130)
        except (UserError, OSError) as error:
            echo([f"Error: {error}"], err=True)
            ctx.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="reprocheck")
def main() -> None:
    """Does this paper's claim hold? Start with `reprocheck init`."""


@main.command()
@selection
@click.option("--out", type=FOLDER, default="reports", show_default=True, help="Where the report goes.")
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 10_000), help="Runs at once.  [default: the usable cores]"
)
@click.option(
    "--max-runs", type=click.IntRange(0), help="Start at most this many runs; 0 uses only the cache."
)
@click.option("--fresh", is_flag=True, help="Run everything again, whatever is cached.")
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@open_option
def verify(paths: tuple[Path, ...], show: bool, **options: Any) -> None:
    """Run what the claims need, judge them, and write the report.

    Exits with 0 if every status is as expected, 1 if one is not, 2 for bad input, 3 if a run broke.
    """
    from checker.report.html import ahead

    ahead.start()  # before NumPy is imported, which starts threads
    from checker import api

    found = api.verify(paths, **options)
    if show:
        click.launch(str(options["out"] / "index.html"))
    sys.exit(found.exit_code)


@main.command()
@selection
def check(paths: tuple[Path, ...], cache: Path, **options: Any) -> None:
    """Validate studies and show what verify would do. Runs nothing."""
    from checker.runs.cache import Cache
    from checker.runs.preview import plan_lines
    from checker.study.load import load_studies

    loaded = load_studies(paths, **options)
    store = Cache(cache, read_only=True)
    lines = [line for study in loaded.studies for line in plan_lines(study, store)]
    echo([*lines, *(f"{file}: skipped, having neither claims nor experiments" for file in loaded.skipped)])


@main.command()
@click.argument("study", type=PATH)
@click.argument("experiment")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True)
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A parameter, as JSON or text.")
def run(study: Path, experiment: str, seed: int, settings: tuple[str, ...]) -> None:
    """Do one run, past the cache, and print its log and outputs."""
    from checker.runs.local import run_once
    from checker.runs.plan import Planner
    from checker.study.language.scope import make_arm
    from checker.study.load import load_studies

    runnable = {n: e for n, e in load_studies([study]).studies[0].experiments.items() if not e.table}
    if experiment not in runnable:
        raise UserError(
            f"No function or command '{experiment}'. {choices(experiment, runnable, 'The study has')}"
        )
    params: dict[str, Any] = {}
    for name, equals, value in (setting.partition("=") for setting in settings):
        if not equals:
            raise UserError(f"--set takes NAME=VALUE, not '{name}'.")
        params[name] = value
        with suppress(ValueError):
            params[name] = json.loads(value)
    outcome = run_once(Planner(None).job(make_arm(runnable[experiment], params), seed))
    echo(
        [
            *outcome.log.splitlines(),
            f"Run failed: {outcome.error}" if outcome.error else json.dumps(outcome.outputs),
        ]
    )
    sys.exit(3 if outcome.error else 0)


@main.command()
@click.argument("folder", type=FOLDER, default="claims")
@click.option("--dropout", is_flag=True, help="Copy the bundled dropout studies instead.")
@click.option("--from", "results", type=PATH, help="Write a study about this table or folder of results.")
def init(folder: Path, dropout: bool, results: Path | None) -> None:
    """Write a small working study into FOLDER (default: claims)."""
    import shlex

    from checker.study.starter import write_from, write_starter

    if dropout and results:
        raise UserError("Give either --dropout or --from.")
    written = write_from(results, folder) if results else write_starter(folder, dropout)
    echo([*(f"Wrote {file}" for file in written), f"Next: reprocheck verify {shlex.quote(str(folder))}"])


@main.command()
@click.argument("results", type=PATH, default="reports")
@click.option("--out", type=FOLDER, help="Where the report goes.  [default: beside RESULTS]")
@open_option
def report(results: Path, out: Path | None, show: bool) -> None:
    """Render the report again from a results.json, or the folder that holds one."""
    from checker.report.write import write_reports
    from checker.results import read_results

    out = out or (results if results.is_dir() else results.parent)
    write_reports(read_results(results), out)
    echo([f"Report: {out / 'index.html'}"])
    if show:
        click.launch(str(out / "index.html"))


@main.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
def diff(old: Path, new: Path) -> None:
    """Show the statuses and effects that changed between two results.

    Exits with 1 if a status changed or a claim was removed.
    """
    from checker.report import diff as changes
    from checker.results import read_results

    before, after = read_results(old), read_results(new)
    echo(changes.diff(before, after) or ["No change."])
    sys.exit(int(changes.status_changed(before, after)))


@main.command()
@click.argument("results", type=PATH, default="reports")
@click.option(
    "--claim", "claims", multiple=True, metavar="ID", help="This claim's grid or, with --metric, its arms."
)
@click.option("--metric", "metrics", multiple=True, metavar="NAME", help="Tabulate this output of each arm.")
@click.option("--columns", metavar="PARAMETER", help="A column for each value of this parameter.")
@click.option(
    "--best",
    type=click.Choice(["highest", "lowest"]),
    multiple=True,
    help="Once, or once for each --metric.  [default: highest]",
)
@click.option("--within", type=click.Choice(["row", "column"]), help="Where cells compete for bold.")
@click.option(
    "--decimals", type=click.IntRange(0, 15), help="[default: two digits of the standard deviation]"
)
@click.option("--format", type=click.Choice(["latex", "markdown", "csv"]), default="latex", show_default=True)
def table(results: Path, **options: Any) -> None:
    """Print means and standard deviations as a table for a paper. Runs nothing."""
    from checker.report.export.table import export
    from checker.results import read_results

    echo([export(read_results(results), **options)])


@main.command()
def schema() -> None:
    """Print the JSON Schema of a study, for completion in editors."""
    from checker.study.schema import StudyEntry

    click.echo(json.dumps(StudyEntry.model_json_schema(), indent=2))


@main.command("cache")
@click.argument("action", type=click.Choice(["size", "prune"]), default="size")
@click.option(
    "--days", type=click.FloatRange(0), default=30, show_default=True, help="For prune; 0 removes all."
)
@cache_option
def cache_command(action: str, days: float, cache: Path) -> None:
    """Show the cache's size, or prune the runs that were not used for some days."""
    from checker.runs.cache import prune, size

    removed = [f"Removed {prune(cache, days):,} runs."] if action == "prune" else []
    runs, total = size(cache)
    echo([*removed, f"{cache} holds {runs:,} runs in {total / 1e6:,.1f} MB."])


@main.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the completion script for a shell."""
    from click.shell_completion import shell_complete

    shell_complete(main, {}, "reprocheck", "_REPROCHECK_COMPLETE", f"{shell}_source")
