"""Where the folders that ship with the package are."""

from pathlib import Path


def bundled(name: str) -> Path:
    """A wheel holds `templates` and `claims` inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
