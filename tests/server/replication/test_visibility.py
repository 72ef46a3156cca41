"""A client is told only what its player could know."""

import math
from itertools import pairwise

import numpy as np
import pytest

from ai.director import AiDirector
from game.client.prediction.controls import Control, Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.core.vec import unit, vec
from game.protocol.party import SpectateRule, SpectateTarget
from game.protocol.pins import PIN_STEP
from game.server.replication.visibility import load_footprints
from game.sim.combat.launch import add_bullet
from game.sim.events import EventFlag, EventKind, Route, logged
from game.sim.expedition import crystals
from game.sim.expedition.pickups import Loot
from game.sim.limits import MAX_SEATS
from game.sim.rules.spawning import add_npc, place_character
from game.sim.rules.teams import Sides
from game.view.audio import cues, foley
from game.view.audio.sound_defs import load_sound_defs
from tests.support.callers import kill
from tests.support.drills.visibility import play
from tests.support.scenes import ARCHETYPES
from tests.support.stepper import Match

TEAPOT = 2


class Hemispheres:
    """Ann and a neighbour on one side of the planet, and the others on the far side."""

    def __init__(self, link="lan", **settings):
        self.match = match = Match(controller=AiDirector(npcs=0), mode=Sides.TEAMS, **settings)
        self.ann, self.foe, self.mate, self.other_foe = (match.join(name, link, fps=30, settle=0.1) for name in "ABCD")
        spawns = match.world.planet.spawns["position"]
        by_distance = spawns[np.argsort(np.linalg.norm(spawns - spawns[0], axis=1))]
        self.here, self.near, self.far = by_distance[0], by_distance[1], by_distance[-3:]
        for player, place in zip(match.players, (self.here, *self.far), strict=True):
            match.place(player, place, self.near)
        match.run(1.2)
        self._slot = self.ann.slot
        self.ann.events.clear()

    def known(self):
        return set(self.ann.scene.characters["slot"].tolist()) - {self._slot}

    def kill(self, victim, killer):
        kill(self.match, victim.slot, killer)
        self.match.run(1.0)


@pytest.fixture
def sides():
    return Hemispheres()


def test_an_enemy_over_the_horizon_is_withheld_and_a_mate_is_only_on_the_map(sides):
    ann, mate = sides.ann, sides.mate
    assert (sides.known(), sides.foe.sees(mate.slot) is not None) == (set(), True)
    (pin,) = ann.scene.pins
    assert (pin.slot, pin.team, pin.marked) == (mate.slot, ann.character.team, False)
    assert pin.place == pytest.approx(np.round(mate.character.position / PIN_STEP) * PIN_STEP, abs=1e-6)

    sides.match.place(sides.foe, sides.near, sides.here)
    sides.match.run(0.2)
    assert sides.known() == {sides.foe.slot}


def test_a_marked_carrier_is_on_the_map_until_the_cargo_is_gone(sides):
    for cargo, is_marked in ((199, False), (200, True), (0, False)):
        sides.foe.character.cargo = cargo
        sides.match.run(1.4)
        assert ([pin.slot for pin in sides.ann.scene.pins if pin.marked], sides.known()) == (
            [sides.foe.slot] * is_marked,
            set(),
        )


def test_a_far_fight_reaches_the_feed_without_its_place(sides):
    match, foe = sides.match, sides.other_foe
    add_npc(match.world, MAX_SEATS, ARCHETYPES["droid"], vec(sides.far[0]), unit(vec(sides.near)))
    foe.character.cargo = 100
    foe.script = lambda _: Controls(weapon=TEAPOT, pressed={Control.FIRE})
    match.run(1.0)
    sides.kill(foe, MAX_SEATS)
    match.run(2.5)
    assert {EventKind.SHOT, EventKind.BLAST} <= {event.kind for event in sides.mate.events}
    down, death, spill = sides.ann.events
    assert (down.kind, death.kind, death.species, spill.kind, spill.cargo) == (
        EventKind.DOWN,
        EventKind.KILL,
        ARCHETYPES["droid"],
        EventKind.SPILL,
        50,
    )
    for event in (down, death, spill):
        assert (event.flags & EventFlag.UNPLACED, event.position.any()) == (EventFlag.UNPLACED, False)
    (seen,) = (event for event in sides.mate.events if event.kind == EventKind.KILL)
    assert math.dist(seen.position, foe.character.position) < 3.0


def test_dropped_cargo_is_told_of_when_it_could_be_seen(sides):
    def piles():
        pickups = sides.ann.scene.expedition.pickups
        return pickups["value"][pickups["kind"] == Loot.DROPPED].tolist()

    match, world = sides.match, sides.match.world
    match.place(sides.foe, sides.far[2], sides.here)  # or he would take it
    for place, value in ((sides.near, 11), (sides.far[0], 22)):
        crystals.lay(world, world.expedition, vec(place), value, Loot.DROPPED, 0)
    match.run(0.3)
    assert piles() == [11]
    match.place(sides.ann, sides.far[1], sides.here)
    world.expedition.pickups["value"][world.expedition.pickups["value"] == 11] = 0  # as if someone took it
    match.run(0.3)
    assert sorted(piles()) == [11, 22]
    match.place(sides.ann, sides.here, sides.near)
    match.run(0.3)
    assert piles() == [22]


def test_a_bullet_hits_someone_whom_its_shooter_was_never_sent(sides):
    world, victim, hits = sides.match.world, sides.foe, []
    chest = vec(victim.character.position) + unit(vec(victim.character.position)) * 1.2
    start, team = chest + unit(chest) * 2.0, sides.ann.character.team
    add_bullet(world.combat, sides.ann.slot, team, 0, 1, start, unit(chest) * -400.0, world.packed_tuning)
    sides.match.watch = lambda _: hits.extend(e.target for e in logged(world.events) if e.kind == EventKind.HIT)
    sides.match.run(0.1)
    assert (hits, sides.known()) == ([victim.slot], set())


@pytest.mark.parametrize("rule", SpectateRule)
def test_the_server_holds_the_dead_to_the_watching_rule(rule):
    sides = Hemispheres(watching=rule)
    ann, killer, mate, bystander = sides.match.players
    place_character(sides.match.world, killer.slot, vec(sides.far[0]), unit(vec(sides.near)))
    sides.kill(ann, killer.slot)
    everyone, followable = {killer.slot, mate.slot, bystander.slot}, {killer.slot, mate.slot}
    assert sides.known() == {"all": everyone, "team": followable, "none": set()}[rule.value]

    ann.controls = Controls(orders=[SpectateTarget(bystander.slot, tuple(sides.far[2].tolist()))])  # a modified client
    sides.match.run(0.5)
    assert (bystander.slot in sides.known()) == (rule is SpectateRule.ALL)

    # What a mate sees comes only while she follows them, and before the camera cuts to them.
    ann.controls.spectator.pressed.append(SpectatorAction.NEXT_PLAYER)
    frames = []
    ann.watch = lambda _: frames.append((math.dist(ann.scene.viewpoint.position, sides.here) > 50.0, sides.known()))
    sides.match.run(0.6)
    assert {frozenset(known) for is_away, known in frames if is_away} == (
        set() if rule is SpectateRule.NONE else {frozenset(everyone)}
    )


@pytest.mark.parametrize("ticks_apart", [2, 14, 22])
def test_hammering_the_key_for_the_next_player_never_shows_a_place_that_is_withheld(ticks_apart):
    sides = Hemispheres("bad")
    match, (ann, killer, mate, _) = sides.match, sides.match.players
    spawns, views, cuts = match.world.planet.spawns["position"], [], []
    aside = spawns[np.abs(spawns @ sides.here).argmin()]
    match.place(killer, aside, sides.here)
    neighbours = {MAX_SEATS: vec(aside), MAX_SEATS + 1: vec(mate.character.position)}
    for slot, place in neighbours.items():
        add_npc(match.world, slot, ARCHETYPES["grunt"], place, unit(vec(sides.near)))
    sides.kill(ann, killer.slot)

    def hammer(_):
        eye = ann.scene.viewpoint.position
        if (subject := ann.scene.spectator and ann.scene.spectator.subject) is not None:
            cuts.append((subject, math.dist(eye, match.world.characters["position"][subject]) < 15))
        views.extend((slot, slot in sides.known()) for slot, place in neighbours.items() if math.dist(eye, place) < 15)
        is_pressed = match.world.tick % ticks_apart < 2
        return Controls(spectator=SpectatorInput(pressed=[SpectatorAction.NEXT_PLAYER] * is_pressed))

    ann.script = hammer
    match.run(3.5)
    assert set(views) == {(slot, True) for slot in neighbours}
    assert all(was_shown for (subject, was_shown), (after, _) in pairwise(cuts) if after != subject)


@pytest.mark.parametrize("link", ["lan", "bad"])
def test_a_respawn_among_more_than_a_snapshot_holds_shows_them_all_at_once(link):
    sides = Hemispheres(link)
    match, spawn, crowd, missing = sides.match, vec(sides.far[0]), set(range(MAX_SEATS, MAX_SEATS + 60)), []
    spawns = match.world.planet.spawns["position"]
    around = spawns[np.argsort(np.linalg.norm(spawns - sides.far[0], axis=1))[1:4]]
    for slot in crowd:
        add_npc(match.world, slot, ARCHETYPES["grunt"], vec(around[slot % 3]), unit(vec(sides.near)))
    sides.kill(sides.ann, sides.foe.slot)
    assert not crowd & sides.known()

    def note(ann):
        if math.dist(ann.scene.viewpoint.position, spawn) < 15:
            missing.append(len(crowd - sides.known()))

    sides.ann.watch = note
    match.place(sides.ann, spawn, sides.near)
    match.run(1.0)
    assert len(missing) > 15
    assert not any(missing)


def test_whatever_can_be_heard_is_within_the_servers_earshot():
    reach, footprints = {name: sound.reach for name, sound in load_sound_defs().items()}, load_footprints()
    moves = "step", "jump", "land", "slide", "traverse", "cable_fire", "cable_reel", "cable_release", "reloaded"
    assert max(reach[name] for name in (*moves, *foley.ACTIONS.values())) == footprints.player.earshot
    assert footprints.npc.earshot == foley.EARSHOT
    sounds = {
        kind: [cue.sound for cue in row if cue.heard != cues.Audibility.BY_ITS_ACTOR] for kind, row in cues.CUES.items()
    }
    sounds |= {EventKind.SHOT: cues.SHOTS.values(), EventKind.IMPACT: cues.IMPACTS.values(), EventKind.HIT: ["thud"]}
    sounds[EventKind.KILL] = ["death", "grunt_death", "droid_death"]
    sounds |= {EventKind.DOWN: ["downed"], EventKind.REVIVE: ["revived"]}
    sounds[EventKind.ORBIT] = ["croquet_warning", "croquet_roll"]
    for kind in EventKind:
        if kind.route & (Route.WITNESSES | Route.NEARBY):
            assert footprints.events[kind].earshot == max(map(reach.get, sounds.get(kind, ())), default=0.0), kind


def test_nothing_is_withheld_once_the_ship_has_left_early():
    game = Hemispheres()
    assert game.foe.slot not in game.known()
    game.match.world.end_tick = game.match.world.tick + 10
    game.match.run(0.6)
    assert game.foe.slot in game.known()


def test_nobody_pops_into_view_in_a_drop_a_swing_or_the_burst():
    for link, counts in play(5, ("lan", "bad"), 14, opening="swing").items():
        assert min(counts["dropping_frames"], counts["swinging_frames"]) > 10
        assert (counts["missing_frames"], counts["withheld"] > 0.3 * counts["unknown"]) == (0, True), link
