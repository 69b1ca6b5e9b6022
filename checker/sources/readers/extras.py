"""Libraries that are installed only by those who need them."""

from collections.abc import Iterator
from contextlib import contextmanager

from checker.base.errors import UserError


@contextmanager
def importing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise UserError(
            f"It needs the `{extra}` extra ({error}). In reprocheck's folder, run: pip install '.[{extra}]'"
        ) from error
