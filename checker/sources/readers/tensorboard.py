"""The scalars in a TensorBoard event file."""

import struct
from collections.abc import Callable, Iterator
from typing import Any

from checker.sources.grid import Grid, from_records
from checker.sources.keys import SourceKeys
from checker.sources.readers.extras import importing

MARK = ".tfevents"  # It stands in the middle of the name, before the time and the host.
STEP = "step"
_HEAD = struct.Struct("<QI")  # A record's length, and the checksum of that length.
_TAIL = struct.Struct("<I")  # The checksum of its content.


def read(content: bytes, keys: SourceKeys) -> Grid:
    """A row for each step, and a column for each tag."""
    with importing("tensorboard"):
        from google_crc32c import value as crc32c
        from tensorboard.compat.proto.event_pb2 import Event

    rows: list[dict[str, Any]] = []
    for record in _records(content, crc32c):
        event = Event.FromString(record)  # Its checksum holds, so it is whole.
        for value in event.summary.value:
            number = _scalar(value)
            if number is None or value.tag == STEP:
                continue
            if not rows or rows[-1][STEP] != event.step or value.tag in rows[-1]:
                rows.append({STEP: event.step})
            rows[-1][value.tag] = number
    grid = from_records(rows, range(1, len(rows) + 1))
    grid.step = STEP
    return grid


def _records(content: bytes, crc32c: Callable[[bytes], int]) -> Iterator[bytes]:
    """TensorBoard's own loader stops at a damaged record without a word, so an earlier step would be judged."""
    start = 0
    while start < len(content):
        try:
            length, _ = _HEAD.unpack_from(content, start)
            start += _HEAD.size
            (stored,) = _TAIL.unpack_from(content, start + length)
        except (struct.error, OverflowError):
            raise ValueError(
                "it ends in the middle of a record. Its run was killed, or is still going."
            ) from None
        record = content[start : start + length]
        checksum = crc32c(record)
        # The format stores the checksum rotated by 15 bits, plus a constant.
        if ((checksum >> 15 | checksum << 17) + 0xA282EAD8) & 0xFFFFFFFF != stored:
            raise ValueError(f"the record at byte {start} is damaged.")
        yield record
        start += length + _TAIL.size


def _scalar(value: Any) -> float | None:
    """PyTorch writes a scalar as a plain number, and TensorFlow 2 as a tensor without dimensions."""
    kind = value.WhichOneof("value")
    if kind == "simple_value":
        return float(value.simple_value)
    if kind != "tensor" or value.tensor.tensor_shape.dim or value.tensor.string_val:
        return None
    from tensorboard.util.tensor_util import make_ndarray

    return float(make_ndarray(value.tensor))
