"""The keys of an experiment that say how to run a function or a command."""

from typing import Annotated

from pydantic import Field

from checker.base.entries import Entry, Text, Texts


class ProcessKeys(Entry):
    python: str | None = None
    """A function, as train.py:run or package.module:run."""
    command: str | None = None
    """A command line with {seed} and a {placeholder} for each parameter. No shell reads it."""
    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """Seconds after which a run is stopped."""
    threads: Annotated[int, Field(ge=1)] | None = None
    """Threads per run."""
    cwd: str = "."
    """The folder that runs start in."""
    env: dict[str, Text] = {}
    """Environment variables, which may hold placeholders."""
    inputs: Texts | None = None
    """Globs of files that runs depend on, besides those that they are seen to read."""
    ignore: Texts = []
    """Globs of files, and variables as $NAME, whose changes rerun nothing."""
    observe: bool = True
    """Whether to watch what runs open. A program that needs setuid cannot be watched."""
    gpus: Annotated[int, Field(ge=0)] | None = None
    """GPUs per run. Each run gets its own, which sets how many go at once."""
    timed: bool = False
    """Whether runs are timed: each goes alone, is never reused, and has the metric `seconds`."""
    parallel: bool | None = None
    """Whether runs may overlap. Functions do by default, commands do not."""
    ref: Text | None = None
    """A git revision to run in place of the working tree, such as main."""
    read: str | None = None
    """A glob of the files that the command writes its metrics to, such as {dir}/**/metrics.csv."""
    capture: dict[str, str] = {}
    """For each metric, a regular expression whose group finds it in what the command prints."""
