import numpy as np
import pytest

from netcode.jit import decorators


def _total(values):
    return values[0] + values[1]


@pytest.mark.parametrize("check_bounds", [False, True])
def test_a_tick_kernel_sees_the_arguments_of_each_call(monkeypatch, check_bounds):
    monkeypatch.setattr(decorators, "_CHECK_BOUNDS", check_bounds)
    monkeypatch.setattr(decorators, "_kernels", [])
    total = decorators.tick_kernel(_total)
    assert [total(np.array([1, 2])), total(np.array([30, 40, 50]))] == [3, 70]
    if check_bounds:
        with pytest.raises(TypeError, match="No matching definition"):
            total(np.array([1.0, 2.0]))
