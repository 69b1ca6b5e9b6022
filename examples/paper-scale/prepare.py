"""Write a data set to data/NAME.npz, from scikit-learn's fetchers or from local files."""

import gzip
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import fetch_20newsgroups, fetch_openml
from sklearn.feature_extraction.text import CountVectorizer

Arrays = dict[str, NDArray[Any]]
VOCABULARY = 2000


def find(folder: Path, pattern: str) -> Path:
    for path in sorted(folder.rglob(pattern)):
        if path.is_file():
            return path
    raise click.ClickException(f"no file {pattern} under {folder}; README.md says where to get it")


def read_idx(path: Path) -> NDArray[np.uint8]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    shape = np.frombuffer(content, ">u4", count=content[3], offset=4)
    return np.frombuffer(content, np.uint8, offset=4 + shape.nbytes).reshape(shape)


def images(openml_name: str, folder: Path | None) -> Arrays:
    if folder:
        x, y, x_test, y_test = (
            read_idx(find(folder, f"{part}-{kind}*ubyte*"))
            for part in ("train", "t10k")
            for kind in ("images", "labels")
        )
    else:
        pixels, labels = fetch_openml(openml_name, version=1, return_X_y=True, as_frame=False)
        (x, x_test), (y, y_test) = np.split(pixels, [60_000]), np.split(labels.astype(int), [60_000])
    return {
        "x": x.astype(np.float32) / 255,
        "y": y,
        "x_test": x_test.astype(np.float32) / 255,
        "y_test": y_test,
    }


def read_arff(path: Path) -> tuple[list[str], NDArray[Any]]:
    """Rows of one quoted text and a class. SciPy's reader has no text attributes."""
    rows = re.findall(r"^'(.*)',(\d+)$", path.read_text(encoding="latin-1"), re.MULTILINE)
    return [text.replace(r"\n", " ") for text, _ in rows], np.array([int(label) for _, label in rows])


def text(folder: Path | None) -> Arrays:
    """Which of the commonest words each document has: Reuters from files, or 20 Newsgroups by download."""
    (documents, y), (test_documents, y_test) = (
        read_arff(find(folder, f"ReutersGrain-{part}.arff"))
        if folder
        else fetch_20newsgroups(subset=part, remove=("headers", "footers", "quotes"), return_X_y=True)
        for part in ("train", "test")
    )
    words = CountVectorizer(max_features=VOCABULARY, stop_words="english", binary=True, dtype=np.uint8)
    x, x_test = words.fit_transform(documents).toarray(), words.transform(test_documents).toarray()
    return {"x": x, "y": y, "x_test": x_test, "y_test": y_test}


def mlbench(name: str, folder: Path | None) -> tuple[NDArray[np.float32], NDArray[np.str_]]:
    """The columns and the classes of a data set from R's mlbench package."""
    if not folder:
        raise click.ClickException(f"this data set has no fetcher; give --from a folder with {name}.rda")
    path = find(folder, f"{name}.rda")
    import rdata  # type: ignore[import-not-found]  # only these two data sets need it

    frame = rdata.read_rda(path, default_encoding="ascii")[name]
    return frame.drop(columns="Class").to_numpy(np.float32), frame["Class"].to_numpy(str)


def split(x: NDArray[Any], y: NDArray[Any], training: NDArray[np.bool_]) -> Arrays:
    return {"x": x[training], "y": y[training], "x_test": x[~training], "y_test": y[~training]}


def speech(folder: Path | None) -> Arrays:
    """Vowel. The first column numbers the speakers; the last seven are kept for testing."""
    x, y = mlbench("Vowel", folder)
    return split(x[:, 1:], y, x[:, 0] < 8)


def genetics(folder: Path | None) -> Arrays:
    """DNA splice junctions. The first 2,000 sequences are for training."""
    x, y = mlbench("DNA", folder)
    return split(x, y, np.arange(len(y)) < 2000)


DATASETS: dict[str, Callable[[Path | None], Arrays]] = {
    "mnist": partial(images, "mnist_784"),
    "fashion": partial(images, "Fashion-MNIST"),
    "text": text,
    "speech": speech,
    "genetics": genetics,
}


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(DATASETS)))
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Look for the files under this folder instead of downloading.",
)
def main(name: str, folder: Path | None) -> None:
    try:
        arrays = DATASETS[name](folder)
    except (OSError, ImportError) as error:
        raise click.ClickException(
            f"could not get {name}: {error}. README.md lists what it needs."
        ) from error
    file = Path(__file__).parent / "data" / f"{name}.npz"
    file.parent.mkdir(exist_ok=True)
    np.savez(file, allow_pickle=False, **arrays)
    click.echo(f"{file}: {len(arrays['y'])} training and {len(arrays['y_test'])} test examples")


if __name__ == "__main__":
    main()
