"""What a run returns, as plain JSON values. Workers import this, so it needs only the standard library."""

import hashlib
import math
from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

from checker.base import limits

Number = float | int | None  # None: NaN or infinite
Outputs = dict[str, Number | list[Number]]


class RunError(Exception):
    """A run gave no result. The message says why."""


def flatten(mapping: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    """{"val": {"acc": 1}} becomes {"val/acc": 1}."""
    flat: dict[str, Any] = {}
    for key, value in mapping.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{key}/")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _number(value: Any) -> Number:
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    return float(value) if value is not None and abs(value) < math.inf else None


def label_number(text: str) -> int:
    """A number that stands for the label of a fold or test item. A float can hold it exactly."""
    label = text.strip()
    if label.isdecimal() and len(label) < 16:
        return int(label)
    return int(hashlib.sha256(label.encode(errors="replace")).hexdigest()[:13], 16)


def as_outputs(returned: Any, labels: Collection[str] = ()) -> Outputs:
    """The numbers and curves in what a run returned.

    Text and other objects are no metrics, and are left out. In the lists that `labels` names, each text
    becomes its `label_number`.
    """
    if not isinstance(returned, Mapping):
        raise RunError(f"it returned {type(returned).__name__} instead of a mapping such as {{'acc': 0.9}}")
    outputs: Outputs = {}
    size = 0
    for name, raw in flatten(returned).items():
        value = _plain(raw)
        is_curve = isinstance(value, list | tuple | range)
        items = [_plain(item) for item in value] if is_curve else [value]
        if is_curve and name in labels:
            items = [label_number(item) if isinstance(item, str) else item for item in items]
        if all(item is None or isinstance(item, Real) for item in items):
            outputs[name] = [_number(item) for item in items] if is_curve else _number(value)
            size += len(items)
    if size > limits.OUTPUT_NUMBERS:
        raise RunError(f"it returned more numbers than the limit of {limits.OUTPUT_NUMBERS:,}")
    if not outputs:
        raise RunError(f"it gave no number, only {returned!r}")
    return outputs


def last(value: Number | list[Number]) -> Number:
    """A curve's last value is the metric."""
    if not isinstance(value, list):
        return value
    return value[-1] if value else None
