"""What `init` writes."""

from pathlib import Path

from checker.base.bundled import bundled
from checker.base.errors import UserError, listing
from checker.base.files import write_whole


def write_starter(folder: Path, dropout: bool) -> list[Path]:
    source = bundled("claims") if dropout else bundled("templates") / "starter"
    contents = {folder / file.name: file.read_text("utf-8") for file in sorted(source.glob("*.*"))}
    if taken := [path for path in contents if path.exists()]:
        raise UserError(f"{listing(taken)} would be overwritten. Name another folder.")
    write_whole(contents)
    return list(contents)
