import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.signatures import closeness

ONES, ZEROS, HALF = b"\xff" * 4, b"\0" * 4, b"\x0f" * 4
signatures = st.binary(min_size=4, max_size=4)


def test_closeness_estimates_the_cosine():
    assert [closeness(ONES, other) for other in (ONES, HALF, ZEROS)] == pytest.approx([1, 0, -1])


@pytest.mark.parametrize("other", [b"", b"\xff"])
def test_a_missing_or_foreign_signature_is_close_to_nothing(other):
    assert closeness(ONES, other) == closeness(other, ONES) == 0


@given(signatures, signatures)
def test_closeness_is_symmetric(a, b):
    assert closeness(a, b) == closeness(b, a)
