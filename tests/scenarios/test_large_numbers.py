"""No number wraps or sticks on its way to a screen, live or in a replay."""

from contextlib import closing

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.core.kernels import new_table, words_of
from game.core.vec import length, vec
from game.protocol.events import WireEvent, quantise, restore
from game.replay import contents
from game.replay.planets import geometry_of
from game.replay.recording import Recording
from game.replay.schemas import SCHEMAS, TableId
from game.replay.tables import ListReader, pack_list
from game.server.ai_interface import NullAi
from game.sim.birds.flocks import add_flock
from game.sim.birds.sample import BirdFlight, position_in
from game.sim.events import Event, EventKind
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_AMOUNT
from game.sim.net_state import NetState, velocity_of
from netcode.replication.entities import RING
from tests.support.drills.hitreg_cast import RIFLE, armed
from tests.support.expeditions import Trip
from tests.support.pay import with_round_rates
from tests.support.planets import planet_of
from tests.support.recordings import VERSION_1, Audience, recorded_match
from tests.support.stepper import GROUNDED, Match


def test_large_numbers_reach_both_players_and_the_replay(tmp_path):
    tuning = armed(replace(RIFLE, magazine=1_000_000))
    tuning = replace(tuning, match=replace(tuning.match, health=replace(tuning.match.health, health=1e6, shield=9e5)))
    rules = with_round_rates(GROUNDED)
    match, recorder = recorded_match(tmp_path / "rich.wfreplay", tuning=tuning, rules=rules, controller=NullAi())
    ann, bea = (match.join(name, fps=20, settle=0.1) for name in ("Ann", "Bea"))
    world, site = match.world, match.world.expedition.extraction_points.checkpoints[0]
    expedition = world.expedition
    expedition.seats, expedition.pickups["value"][:] = 0, 0
    expedition.timeline = replace_timeline(expedition.timeline, world.tick)
    match.place(ann, site.position, vec(site.position) + vec(site.heading))
    match.place(bea, vec(site.position) + vec(site.heading) * 2.0, site.position)
    lay(world, expedition, vec(site.position) - vec(site.heading) * 4.0, 70_000_000, Loot.DROPPED)
    ann.character.cargo, ann.character.extraction, bea.character.cargo = 210_000_000, 0.95, 123_456_789
    ann.character.arms.spent[0] = 200_000
    match.run(1.5)
    recorder.close()

    audience = Audience(tmp_path / "rich.wfreplay")
    replayed = [event for scene in audience.ticks() for event in scene.events]
    follow = SpectatorInput(player=ann.slot, pressed=[SpectatorAction.FOLLOW_CAMERA])
    audience.advance(0.1, Controls(spectator=follow))
    audience.advance()
    for events, scene in ((ann.events, ann.scene), (bea.events, bea.scene), (replayed, audience.frame.scene)):
        assert [event.cargo for event in events if event.kind == EventKind.BANK] == [420_000_000]
        assert scene.players[ann.slot].score == 420_000_000
        assert 123_456_789 in scene.characters["net_state"]["cargo"]
        assert 70_000_000 in scene.expedition.pickups["value"]
    for hud in (ann.scene.hud, audience.frame.scene.hud):
        assert (hud.health, hud.shield) == (1e6, 9e5)
    assert ann.scene.hud.ammunition == audience.frame.scene.hud.ammunition == 800_000


def replace_timeline(timeline, tick):
    """One in which the checkpoints are open at `tick`."""
    shift = tick - timeline.begins(RoundPhase.BANKING)
    return type(timeline)(timeline.start + shift, timeline.end + shift, timeline.rules, timeline.radius)


@pytest.mark.parametrize(
    ("field", "kind", "sent", "received"),
    [
        ("damage", EventKind.HIT, 1.5e6, 1.5e6),
        ("damage", EventKind.HIT, 0.01, 0.25),
        ("damage", EventKind.HIT, 1e18, MAX_AMOUNT),
        ("radius", EventKind.BLAST, 1e6, 1e6),
        ("seconds", EventKind.METEOR, 1e6, 1e6),
        ("chain", EventKind.BIRD_KILL, 512, 512),
        ("head_start", EventKind.SHOT, 30, 30),
        ("position", EventKind.BLAST, (1e7, -3000, 450), (1e7, -3000, 450)),
    ],
)
def test_an_event_carries_the_most_that_tuning_allows(field, kind, sent, received):
    events, wire = new_table(Event, 1), new_table(WireEvent, 1)
    events["kind"][0], events["direction"][0, 2], events[field][0] = kind, 1.0, sent
    quantise(events, wire)
    assert all(column.bounds[0] <= word <= column.bounds[1] for column, word in columns_and_words(wire))
    restore(wire, events)
    assert np.all(events[field][0] == received)


def columns_and_words(wire):
    return zip(SCHEMAS[TableId.EVENTS].columns[1:], words_of(wire)[0].tolist(), strict=True)


def test_a_drop_from_far_up_is_seen_where_it_is():
    tuning = armed()
    air, drop = replace(tuning.movement.air, max_speed=1e6, gravity=300.0), replace(tuning.match.drop, drag=0.01)
    tuning = replace(tuning, movement=replace(tuning.movement, air=air), match=replace(tuning.match, drop=drop))
    rules = replace(GROUNDED, expedition=replace(GROUNDED.expedition, drop_height=20_000.0))
    match = Match(tuning, NullAi(), rules=rules, bots=1)
    spectator = match.join(spectate=True, fps=20, settle=1.5)
    seen, truth = spectator.sees(0), match.world.characters[0]
    assert length(vec(seen.root)) == pytest.approx(length(vec(truth.position)), abs=200)
    assert length(velocity_of(seen.net_state)) == pytest.approx(length(vec(truth.velocity)), rel=0.2)
    assert length(vec(truth.velocity)) > 400


def test_a_bird_is_sampled_where_it_is_however_high_its_rack_and_however_far_from_it():
    trip = Trip()
    world, site = trip.world, trip.world.planet.spawns[0]
    add_flock(world, vec(site.position) * 10.0, vec(site.heading))
    bird = world.flocks[0].birds[3]
    bird.flight, bird.until = BirdFlight.LOOSE, 1000
    bird.position += np.array(site.heading) * 300.0
    trip.run(0.1)
    sample, columns = world.combat.flocks[world.tick % RING, 0], SCHEMAS[TableId.FLOCKS].columns
    assert length(position_in(sample, 3, world.tick, world.tuning.birds.cruise.spacing) - vec(bird.position)) < 0.1
    assert sample.rack.spread >= 299
    for column, word in zip(columns, words_of(world.combat.flocks)[world.tick % RING, 0].tolist(), strict=True):
        assert column.bounds[0] <= word <= column.bounds[1]


def test_a_recording_can_hold_the_largest_planet():
    geometry = replace(geometry_of(planet_of()), radius=300 * 1.5)
    assert contents.decode(contents.encode(geometry), contents.Geometry).radius == 450


def test_the_first_release_stored_cargo_in_tens():
    with closing(Recording(VERSION_1)) as recording:
        stored = recording.header.tables[TableId.CHARACTERS]
    rows, net_states = np.zeros((1, len(stored.columns)), np.int64), new_table(NetState, 1)
    rows[0, [column.name for column in stored.columns].index("cargo")] = 17
    words_of(net_states)[:] = ListReader(stored, SCHEMAS[TableId.CHARACTERS]).read(pack_list(stored, rows))
    assert net_states[0].cargo == 170
