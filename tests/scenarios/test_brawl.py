"""Deaths, scores and cargo never depend on room in a table, and what is dropped is counted."""

from collections import Counter

import pytest
from msgspec.structs import replace

from game.core.vec import vec
from game.protocol.events import MAX_EXPENDABLE
from game.protocol.messages import encode
from game.protocol.party import AdminReply
from game.server.ai_interface import NullAi
from game.server.recording.file import Destination
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from game.sim.birds.flocks import add_flock
from game.sim.events import EventFlag, EventKind, announce, logged
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_EVENTS, MAX_SEATS
from tests.support.brawl import Brawl, hose
from tests.support.expeditions import unaccounted
from tests.support.recordings import Audience
from tests.support.stepper import GROUNDED, RULES, Match


def kinds(events):
    return Counter(event.kind for event in events)


def test_every_bullet_and_death_of_a_brawl_reaches_the_score_a_spectator_and_the_replay(tmp_path):
    path = tmp_path / "brawl.wfreplay"
    recorder = Recorder(RULES, Destination(path, 10**9))
    brawl = Brawl(hose(damage=1.0, seconds=0.8), services=ServerServices(recorder=recorder))
    match, happened, flying = brawl.match, Counter(), []
    spectator, world = match.join(spectate=True, settle=0.3), match.world

    def note(_):
        happened.update(logged(world.events)["kind"].tolist())
        flying.append(world.bullets.count)

    match.watch = note
    brawl.begin_firing()
    match.run(1.5)
    brawl.firing = False
    match.run(1.2)
    recorder.close()
    assert max(flying) > 1500
    assert happened.total() > MAX_EVENTS, "more than one segment holds"

    assert happened[EventKind.BLAST] == world.characters["arms"]["shots"].sum()
    deaths = brawl.deaths.total()
    assert deaths > 80
    assert {slot: score.deaths for slot, score in world.scores.items() if score.deaths} == brawl.deaths
    assert sum(score.kills for score in world.scores.values()) == happened[EventKind.SPILL] == deaths
    assert unaccounted(world) == world.expedition.ledger.destroyed == 0
    assert kinds(spectator.events)[EventKind.KILL] == deaths
    replayed = kinds(event for scene in Audience(path).ticks() for event in scene.events)
    for kind in (EventKind.KILL, EventKind.SHOT, EventKind.BLAST, EventKind.HIT):
        assert replayed[kind] == happened[kind]

    seen, dropped = kinds(spectator.events).total(), match.server.dropped_events
    assert set(dropped) == {"full_snapshot"}
    assert seen + dropped.total() == pytest.approx(happened.total(), abs=3 * MAX_SEATS), "but for spawns and loot"


class Crowded(Brawl):
    def think(self, world, bots):
        super().think(world, bots)
        if self.firing:
            padding = world.events.rows[world.events.count : world.events.count + MAX_EVENTS // 2 - 20]
            padding["kind"], padding["actor"] = EventKind.SWING, 0
            world.events.count += len(padding)


@pytest.mark.parametrize("meteors", [False, True])
def test_a_tick_ends_the_same_when_its_log_is_crowded(meteors):
    rain = replace(GROUNDED.expedition.meteors, seconds_apart=1.0, warning_seconds=0.05, radius=40.0, damage=2.0)
    rules = replace(GROUNDED, expedition=replace(GROUNDED.expedition, meteors=rain))

    def outcome(brawl_class):
        brawl = brawl_class(hose(damage=3.0), rules=rules)
        match, world = brawl.match, brawl.match.world
        if meteors:
            world.tick = world.expedition.timeline.begins(RoundPhase.TREMORS) - 7
        match.run(0.1)
        zone = world.planet.zones[0]
        add_flock(world, vec(zone.position), vec(zone.heading))
        brawl.begin_firing()
        match.run(0.1)
        world.expedition.meteors *= 2  # half of the brawlers are dead by the time that they land
        match.run(0.6)
        assert brawl.deaths.total() > 20
        state = world.characters.tobytes(), world.flocks.tobytes(), world.expedition.pickups.tobytes(), world.scores
        return state, match.server.dropped_events["crowded_tick"]

    (roomy, few), (crowded, many) = outcome(Brawl), outcome(Crowded)
    assert crowded == roomy
    assert many > few + 100_000
    assert bool(few) == meteors, "a rain of them crowds the log by itself"


class Hail(NullAi):
    """Harmless hits on a player in each tick, and then a deadly one."""

    slot, hits = 0, ()

    def think(self, world, bots):
        if self.hits:
            count, *self.hits = self.hits
            for damage in [0.0] * count + [1000.0] * (not self.hits):
                place = vec(world.characters[self.slot].position)
                announce(world.events, EventKind.HIT, place, target=self.slot, damage=damage, flags=EventFlag.METEOR)


@pytest.mark.parametrize(
    ("hits", "waiting", "by_the_server", "by_the_client"),
    [([3000], 0, 3001 - MAX_EXPENDABLE, 0), ([10], 2, 11, 0), ([1000] * 3, 0, 0, 3001 - 2048)],
    ids=["a full message", "a long queue", "a full frame"],
)
def test_a_client_that_is_spared_hits_is_still_told_of_the_kill(hits, waiting, by_the_server, by_the_client):
    match = Match(controller=(hail := Hail()))
    player = match.join(fps=20, settle=0.3)
    player.character.vitals.protection = 0
    match.paused.add(player)
    for _ in range(waiting):
        match.server.round.snapshot_sender.channels[player.slot].connection.send_message(
            encode(AdminReply(["x" * 1000] * 200))
        )
    hail.slot, hail.hits = player.slot, hits
    match.run(0.15)
    match.paused.clear()
    match.run_until(lambda: kinds(player.events)[EventKind.KILL], 5.0)
    assert match.server.dropped_events["full_queue"] == by_the_server
    assert player.client.report()["dropped_events"] == pytest.approx(by_the_client, abs=2)
    assert kinds(player.events)[EventKind.HIT] == pytest.approx(sum(hits) + 1 - by_the_server - by_the_client, abs=2)
