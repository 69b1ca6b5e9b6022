"""reprocheck: does this paper's claim hold?"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from checker.api import verify
    from checker.base.errors import UserError

__all__ = ["UserError", "verify"]


def __getattr__(name: str) -> Any:
    # Workers and `--help` import this package too, and must not pay for NumPy and pydantic.
    if name not in __all__:
        raise AttributeError(f"module 'checker' has no attribute '{name}'")
    from checker import api

    return getattr(api, name)
