from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.base.numbers import column, duration, number, percent, show, together

quick = settings(max_examples=200, derandomize=True, deadline=None)
floats = st.floats(allow_nan=False, allow_infinity=False)


def read(text):
    return Decimal(text.replace("−", "-"))


def side(a, b):
    return (a > b) - (a < b)


def assert_faithful(values, marks):
    low, estimate, high = sorted(values)
    shown = show(estimate, low, high, marks)
    for value, text in ((estimate, shown.estimate), (low, shown.low), (high, shown.high)):
        assert [side(read(text), read(mark)) for mark in shown.marks] == [side(value, mark) for mark in marks]


@quick
@given(st.lists(floats, min_size=3, max_size=3), st.lists(floats, max_size=2))
def test_rounding_keeps_every_number_on_its_side_of_every_mark(values, marks):
    assert_faithful(values, marks)


@quick
@given(st.floats(-1e3, 1e3), st.floats(-1, 1), st.integers(0, 17), st.floats(0, 10))
def test_rounding_keeps_a_near_miss_a_miss(mark, miss, places, width):
    end = mark + miss * 10**-places
    assert_faithful([end, end + width, end + 2 * width], [mark, -mark])


@pytest.mark.parametrize(
    ("numbers", "marks", "expected"),
    [
        ((-0.005812, -0.009133, -0.002491), [0], ("−0.0058", "−0.0091 to −0.0025", ["0"])),
        ((0.95, 0.899996, 0.99), [0.9], ("0.950", "0.899996 to 0.990", ["0.9"])),
        ((0.2, -1e-9, 0.4), [0], ("0.20", "−1e-9 to 0.40", ["0"])),
        ((1.04591234, None, None), [1.0455, 1.046 + 0.0005], ("1.04591", "", ["1.0455", "1.0465"])),
        ((12.0, 9.0, 15.0), [10], ("12", "9 to 15", ["10"])),
        ((2.31, 1.2, None), [0.005], ("2.31", "1.20 to ∞", ["0.005"])),
        ((3.2e-20, 1.1e-20, 5.3e-20), [0], ("3.2e-20", "1.1e-20 to 5.3e-20", ["0"])),
    ],
)
def test_digits_follow_the_interval(numbers, marks, expected):
    shown = show(*numbers, marks)
    assert (shown.estimate, shown.interval, shown.marks) == expected


def test_confidence_is_never_rounded_up():
    levels = [0.95, 1 - 0.05 / 4, 1 - 0.05 / 24, 1 - 1e-6 / 3]
    assert list(map(percent, levels)) == ["95%", "98.75%", "99.79%", "99.999966%"]


def test_numbers_that_face_no_threshold():
    assert list(map(number, [0.97312, 19210.4, -0.0, 1e300])) == ["0.9731", "19210", "0", "1e300"]
    assert column([0.974, 0.968234567]) == ["0.97400", "0.96823"]
    assert column([1e-9, 12.5]) == ["1e-9", "12.5"]
    assert list(map(duration, [0.0123, 59.7, 7260])) == ["0.012 s", "1 min 0 s", "2 h 1 min"]


@pytest.mark.parametrize(
    ("values", "place", "expected"),
    [
        ([0.97281, 0.97963, 0.97548], None, ["0.9728", "0.9796", "0.9755"]),
        ([0.83612, 1.0], -3, ["0.836", "1.000"]),
        ([3.71e-12, 0.44621], None, ["3.7e-12", "0.446"]),
        ([0.5, 0.5], None, ["0.5", "0.5"]),
    ],
)
def test_values_that_are_read_together_share_a_place(values, place, expected):
    assert together(values, place) == expected
