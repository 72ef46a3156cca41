from hypothesis import given, settings
from hypothesis import strategies as st

from netcode.transport.sequence import unwrap


def test_agrees_with_a_search_for_the_nearest():
    for near in range(-20, 40):
        for low in range(8):
            candidates = range(low - 64, 128, 8)
            assert unwrap(low, 3, near) == min(candidates, key=lambda number: abs(number - near))


@settings(derandomize=True, database=None, deadline=None)
@given(st.sampled_from([0, 2**15, 2**16, 2**32, 2**63]), st.integers(-9, 9), st.integers(-(2**15), 2**15 - 1))
def test_recovers_any_number_within_half_the_range(edge, offset, distance):
    near = edge + offset
    assert unwrap((near + distance) % 2**16, 16, near) == near + distance
