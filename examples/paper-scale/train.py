"""The bundled classifier, on a data set that prepare.py has written."""

from pathlib import Path
from typing import Any

from checker.experiments import mlp


def run(seed: int, dataset: str, **params: Any) -> dict[str, float | list[float]]:
    file = Path("data", f"{dataset}.npz")
    if not file.is_file():
        raise FileNotFoundError(
            f"{file} is missing. In {Path.cwd()}, run `python prepare.py {dataset}` to download it, "
            "or add `--from FOLDER` to read it from local files (README.md lists them)."
        )
    return mlp.run(seed, data=str(file), **params)
