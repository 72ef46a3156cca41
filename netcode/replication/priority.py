"""The priority accumulator: an entity that is left out of one snapshot has a higher priority in the next."""

from netcode.jit.decorators import kernel
from netcode.jit.records import Array

DUE = 1.0


@kernel
def rank(priorities: Array, rates: Array, order: Array) -> int:
    """Add `rates`, and list the slots that are due in `order`, the most urgent first. Returns how many there are.

    A rate of 1 or more asks for every snapshot, and 0.25 for every fourth. The caller zeroes what it then sends.
    """
    count = 0
    for slot in range(len(priorities)):
        priorities[slot] = priorities[slot] + rates[slot] if rates[slot] > 0.0 else 0.0
        if priorities[slot] >= DUE:
            place = count
            while place > 0 and priorities[order[place - 1]] < priorities[slot]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = slot
            count += 1
    return count
