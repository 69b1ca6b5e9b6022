"""How much of a measured value is float rounding."""

import numpy as np
from numpy.typing import NDArray

# Rounding builds up over a computation, so allow a few units in the last place.
ROUNDING = 4 * float(np.finfo(np.float64).eps)
ROUNDING_32 = 4 * float(np.finfo(np.float32).eps)
RESCALINGS = (1.0, 100.0, 1000.0, 0.01, 0.001)  # to and from percentages and milliseconds
MOST_CANCELLED = 200  # times; a value that is smaller still may be a measured rounding error, and must count
MOST_SAMPLED = 50


@np.errstate(all="ignore")
def rounding(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """The rounding of each value, by the precision that it was computed in, even if it was rescaled since."""
    known = x[~np.isnan(x)]
    some = known[:: len(known) // MOST_SAMPLED + 1]
    for scale in RESCALINGS:
        single = (some / scale).astype(np.float32).astype(np.float64)
        if (np.abs(single * scale - some) <= np.abs(some) * ROUNDING).all() and _are_long(single, 8):
            before = np.minimum(_size_before_subtraction(single) * scale, np.abs(x) * MOST_CANCELLED)
            return np.asarray(np.maximum(np.abs(x), before) * ROUNDING_32)
    if all(float(str(np.float32(value))) == value for value in some):  # float32s as NumPy prints them
        inexact = some[some.astype(np.float32) != some]
        if _are_long(inexact, 7):
            return np.abs(x) * ROUNDING_32
    return np.abs(x) * ROUNDING


def _are_long(values: NDArray[np.float64], digits: int) -> bool:
    """Whether some value needs more digits than anyone types. A short one, such as 0.5, is exact in any precision."""
    return any(float(f"{value:.{digits}g}") != value for value in values.tolist())


def _size_before_subtraction(single: NDArray[np.float64]) -> float:
    """An error rate made as 1 minus a float32 is small, but its last bit is still as coarse as that of 1."""
    fractions, exponents = np.frexp(single[single != 0])
    bits = (fractions * 2**24).astype(np.int64)
    last_bit = float(np.ldexp(bits & -bits, exponents - 24).min())
    return min(last_bit * 2**23, 1.0)
