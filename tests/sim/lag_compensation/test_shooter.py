"""A shot leaves from where its shooter saw it leave, even just after a shove."""

import math

import pytest

from game.client.prediction.controls import Control, Controls
from game.core.vec import unit, vec
from game.server.ai_interface import NullAi
from game.sim.character.conditions.shoved import shove
from game.sim.character.stance import chest_of
from game.sim.events import EventKind, logged
from game.sim.limits import NOBODY
from netcode.transport.conditioner import LinkProfile
from tests.support.birds import retuned
from tests.support.scenes import TUNING
from tests.support.stepper import Match

REPEATER = 4


def shots_after_two_shoves(tuning):
    """For each shot: how far from the client's muzzle the server fired it, and how far from the shooter."""
    match = Match(tuning, NullAi(), practice=True)
    player, fired = match.join(link=LinkProfile(0.15, 0.15, 0.0)), {}
    due = match.world.tick + 36, match.world.tick + 72

    def shove_when_due(world):
        if world.tick in due:
            shove(player.character, unit(vec(player.character.position)) * 12.0, NOBODY)

    def note(_):
        chest = chest_of(player.character, match.world.packed_tuning.movement)
        for shot in logged(match.world.events):
            if shot.kind == EventKind.SHOT:
                fired[int(shot.shot)] = shot.position.tolist(), chest

    player.controls, match.watch = Controls(weapon=REPEATER, held={Control.FIRE}), note
    match.world.mode.after_damage = shove_when_due
    match.run(1.8)
    seen = {int(shot.shot): shot.position for shot in player.events if shot.kind == EventKind.SHOT}
    assert len(fired) > 10
    return [(math.dist(muzzle, seen[shot]), math.dist(muzzle, chest)) for shot, (muzzle, chest) in fired.items()]


def test_the_server_fires_from_the_predicted_place_until_the_client_has_heard():
    from_client, from_shooter = zip(*shots_after_two_shoves(TUNING), strict=True)
    assert max(from_client) < 0.01
    assert max(from_shooter) > 1.5
    assert from_shooter[-1] == pytest.approx(0.0, abs=0.01)


def test_no_client_can_claim_that_for_longer_than_the_rewinds_cap():
    from_client, from_shooter = zip(
        *shots_after_two_shoves(retuned(TUNING, rewind={"max_age_seconds": 0.1})), strict=True
    )
    assert max(from_shooter) < 12.0 * 0.1 + 0.3
    assert max(from_client) > 1.5
