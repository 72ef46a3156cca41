"""Events hold what their kind declares, and all of it reaches a client."""

import numpy as np
import pytest

from game.core.kernels import dtype_of, new_table
from game.protocol.events import WireEvent, quantise, restore
from game.sim.events import Event, EventKind, logged
from game.sim.limits import NOBODY
from tests.support.stepper import Match

FIELDS = set(dtype_of(Event).names) - {"kind", "push"}  # a push is never sent


def test_a_round_fills_only_the_fields_that_each_kind_declares():
    match, filled = Match(seed=12, bots=12, round_seconds=40), {}

    def note(_):
        for event in logged(match.world.events):
            names = {name for name in FIELDS if np.any(event[name] != (NOBODY if name in ("actor", "target") else 0))}
            filled.setdefault(EventKind(event.kind), set()).update(names)

    match.watch = note
    match.run(38)
    assert len(filled) >= 12
    assert [(kind, name) for kind, names in filled.items() for name in names - set(kind.fields)] == []


@pytest.mark.parametrize("kind", EventKind, ids=lambda kind: kind.name)
def test_the_declared_numbers_survive_the_wire(kind):
    sent, wire, received = new_table(Event, 1), new_table(WireEvent, 1), new_table(Event, 1)
    sent["kind"][:], sent["direction"][:, 2] = kind, 1.0
    for value, name in enumerate(sorted(set(kind.fields) - {"position", "direction", "distance"}), 1):
        sent[name][:] = value
    quantise(sent, wire)
    restore(wire, received)
    assert received.tobytes() == sent.tobytes()
