"""Writing files so that no reader, crash or full disk ever sees half of one."""

import secrets
from collections.abc import Mapping
from pathlib import Path

from checker.base.errors import UserError


def write_whole(contents: Mapping[Path, str]) -> None:
    """Replace each file with its text. None is replaced until all of them are on disk."""
    drafts = {path: path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(contents[path].encode("utf-8", "replace"))
        for path, draft in drafts.items():
            draft.replace(path)
    except BaseException as error:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()
        if isinstance(error, OSError):
            raise UserError(f"Cannot write {path}: {error.strerror}.") from error
        raise
