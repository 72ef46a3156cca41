"""A rook, a grinner and a fatal shove, as a player on a slow link meets them, and as the replay keeps them."""

import pytest

from ai.bot import Squad
from ai.director import AiDirector
from ai.population.spawner import SpawnSlot, enlist_npc
from game.client.prediction.controls import Control, Controls
from game.core.vec import length, tangent, unit, vec
from game.protocol.messages import DeathCause
from game.sim.character.conditions.shoved import shove
from game.sim.combat.shock_waves import distance_from, wave_radius
from game.sim.events import EventKind
from game.sim.limits import MAX_SEATS
from game.sim.net_state import PinPhase, grip_of, wave_age
from game.sim.rules.spawning import remove_character
from game.view.hud.sight.damage_indicator import manner_of
from game.view.overlays.audit import KillOverlay
from netcode.transport.conditioner import LinkProfile
from tests.scenarios.test_new_species import open_ground
from tests.support.advice import advice_for
from tests.support.audits import ask_for_audit
from tests.support.recordings import Audience, recorded_match
from tests.support.scenes import SPECIES

CREATURE = MAX_SEATS
SLOW = LinkProfile(0.12, 0.12, 0.0)


class Meeting:
    def __init__(self, path):
        self.path, self.director = path, AiDirector(npcs=0.0)
        self.match, self.recorder = recorded_match(path, controller=self.director, bots=0)
        self.player = self.match.join(link=SLOW, fps=60)
        self.near, self.far = open_ground(self.match.world.planet)

    def begin(self, species):
        world, bots = self.match.world, self.director.bot_manager
        if CREATURE in bots.bots:
            bots.dismiss(CREATURE)
            remove_character(world, CREATURE)
        self.player.script, self.player.controls = None, Controls()
        self.match.place(self.player, self.near, self.far)
        self.match.run(0.8)
        if species:
            npc = SpawnSlot(CREATURE, species, 0, Squad(self.far, patrols=False), 1)
            enlist_npc(world, bots, npc, self.far, tangent(self.near - self.far, unit(self.far)))
        return self.match, self.player


@pytest.fixture(scope="module")
def meeting(tmp_path_factory):
    meeting = Meeting(tmp_path_factory.mktemp("leapers") / "meeting.wfreplay")
    yield meeting
    meeting.recorder.close()


def gap_to_crest(player):
    """As it is drawn."""
    rook = player.sees(CREATURE)
    if rook is None or not rook.net_state.wave:
        return 99.0
    radius = wave_radius(SPECIES["rook"].leap.wave, wave_age(rook.net_state, player.scene.planet_tick))
    return distance_from(grip_of(rook.net_state), vec(player.scene.characters[0].root)) - radius


@pytest.mark.parametrize(("gap", "is_struck"), [(1.0, False), (0.0, True)])
def test_the_wave_strikes_where_it_is_drawn_whatever_the_ping(meeting, gap, is_struck):
    """At this ping, a wave drawn at the view time would be about 3 m behind."""
    match, player = meeting.begin("rook")
    match.run_until(lambda: gap_to_crest(player) < gap, 6.0)
    player.controls = Controls(pressed={Control.JUMP})
    match.run(0.6)
    assert (player.character.vitals.hurt_tick > 0) == is_struck


def test_a_lone_player_is_told_the_way_out_of_a_pin_and_it_is_predicted(meeting):
    match, player = meeting.begin("grinner")
    prediction = player.client.play.prediction
    match.run_until(lambda: prediction.state.pinned, 6.0)
    match.run(0.5)
    assert player.scene.characters[0].net_state.pinned == PinPhase.UNAIDED
    assert "Hold jump" in advice_for(player.scene).text

    corrections, start = prediction.corrections, vec(player.character.position)
    player.controls = Controls(forward=1.0, held={Control.JUMP})
    match.run_until(lambda: not prediction.state.pinned, 2.5)
    assert player.character.pinned, "the server has yet to hear of it"
    assert length(vec(player.character.position) - start) < 0.01
    match.run_until(lambda: not player.character.pinned, 0.3)
    assert prediction.corrections == corrections


def test_the_kills_are_credited_in_the_report_the_feed_and_the_replay_which_also_keeps_a_wave(meeting):
    match, player = meeting.begin("rook")
    wave = match.world.characters[CREATURE].wave
    match.run_until(lambda: wave.running, 6.0)
    began = int(wave.began)
    match.run(0.7)

    match, player = meeting.begin("grinner")
    player.character.vitals.health, player.character.vitals.shield = 1.0, 0.0
    player.character.vitals.shield_wait = 999
    ask_for_audit(player, 6.0)
    assert (player.scene.kill_audit.cause, player.scene.kill_audit.killer_name) == (DeathCause.MAULED, "Grinner")

    match, player = meeting.begin(None)
    world, shover = match.world, match.join("Bob", settle=0.2)
    player.character.position = unit(meeting.near) * (world.planet.core + 6.0)
    shove(player.character, unit(meeting.near) * -5.0, shover.slot)
    ask_for_audit(player, 3.0)
    match.run(0.5)
    assert KillOverlay(player.scene.kill_audit, player.scene).story().startswith("Bob shoved you over the edge")
    kills = [event for event in player.events if event.kind == EventKind.KILL]
    assert [manner_of(player.scene, kill) for kill in kills] == ["Claws", "Shove"]
    assert (kills[1].actor, world.scores[shover.slot].kills) == (shover.slot, 1)

    meeting.recorder.close()
    audience = Audience(meeting.path)
    texts = [mark.text for mark in audience.replay_player.recording.marks]
    assert {"Grinner felled Alice", "Bob shoved Alice"} <= set(texts)
    scene = audience.at(began + 30 - match.world.expedition.timeline.start)
    (rook,) = scene.characters[scene.characters["slot"] == CREATURE]
    assert wave_age(rook.net_state, scene.planet_tick) == pytest.approx(30, abs=3)
    audience.replay_player.close()
