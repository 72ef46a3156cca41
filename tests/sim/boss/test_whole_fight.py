"""One whole fight by two bots, as a player on a slow link, a spectator and a replay have it."""

import math
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from ai.director import AiDirector
from game.client.prediction.controls import Control, Controls
from game.core.vec import dot, unit
from game.sim.boss.sample import EIGHT, Stance, is_fighting
from game.sim.combat.damage import did_damage
from game.sim.events import EventFlag, EventKind
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.rules.teams import Sides
from tests.support.advice import advice_for
from tests.support.recordings import Audience, recorded_match
from tests.support.stepper import GROUNDED

_BOSS = GROUNDED.boss
_RULES = replace(
    GROUNDED,
    expedition=replace(GROUNDED.expedition, planets=1),
    boss=replace(
        _BOSS, hatches=0.01, hatch_seconds=0.5, ball_health=18.0, stun=replace(_BOSS.stun, damage=14.0),
        pot=replace(_BOSS.pot, push=0.085), phases=[replace(_BOSS.phases[0], balls=7)],
    ),
)  # fmt: skip


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    path, bots = tmp_path_factory.mktemp("boss") / "fight.wfreplay", AiDirector(npcs=0.0, skill="normal")
    match, recorder = recorded_match(path, controller=bots, rules=_RULES, bots=3, mode=Sides.CO_OPERATIVE)
    player, spectator = match.join(link="average", fps=15.0), match.join("Bob", fps=10.0, spectate=True)
    world, notes = match.world, SimpleNamespace(seen={}, lines=set(), states=set(), framed=[], path=path)
    boss = world.mode._boss
    for slot in world.living_players().tolist():
        site = boss.ground.floor(boss.centre + boss.heading * (12.0 + slot)).point
        match.place(SimpleNamespace(slot=slot, character=world.characters[slot]), site, boss.centre)

    def hands(player):
        seen = player.scene.boss
        fires = seen.stance in (Stance.ASLEEP, Stance.AIMING)
        return player.turn_to(seen.centre, Controls(pressed={Control.FIRE} if fires else set()))

    def note(player):
        notes.seen[player.client.play.view.time / SUBTICKS] = player.scene.boss
        notes.lines.add(advice_for(player.scene).text.split(",")[0])
        notes.states.update(bot.state for bot in bots.bot_manager.bots.values())

    def note_camera(spectator):
        seen, view = spectator.scene.boss, spectator.scene.viewpoint
        if seen.stance in (Stance.STUNNED, Stance.LOOSE):
            notes.framed.append(dot(unit(seen.centre - view.position), view.forward) > math.cos(math.radians(40)))

    player.script, player.watch, spectator.watch = hands, note, note_camera
    match.run_until(lambda: player.scene.boss.stance == Stance.POTTED, 70.0)
    recorder.close()
    notes.world, notes.events, notes.slot = world, player.events, player.slot
    return notes


def test_bots_dodge_it_break_its_weak_points_and_pot_it_which_opens_the_ship(fight):
    assert {"dodging the boss", "fighting the boss", "breaking the boss", "potting the boss"} <= fight.states
    assert fight.world.expedition.boss.victor is not None
    assert not fight.world.expedition.is_barred
    kills = [event.part for event in fight.events if event.kind == EventKind.BOSS_KILL]
    assert (sorted(kills), kills[-1]) == (list(range(1, EIGHT + 1)), EIGHT)


def test_a_player_sees_each_stance_and_is_told_what_to_do(fight):
    stances = {seen.stance for seen in fight.seen.values()}
    assert stances == set(Stance) - {Stance.ABSENT, Stance.WINDING, Stance.LAPPING, Stance.LEAPING}
    assert {"Shoot the birds round the Eight Ball", "Shoot the Eight Ball until it is stunned"} <= fight.lines
    assert any("into the pocket" in line for line in fight.lines)


def test_sparks_are_predicted_and_only_a_hit_that_did_something_is_marked(fight):
    own = [event for event in fight.events if event.kind == EventKind.BOSS_HIT and event.actor == fight.slot]
    predicted = {event.shot for event in own if event.flags & EventFlag.PREDICTED}
    marked = {event.shot for event in own if did_damage(event)}
    assert min(predicted) not in marked  # it was asleep
    assert marked & predicted


def test_the_automatic_camera_keeps_it_in_view(fight):
    assert sum(fight.framed) > 0.7 * len(fight.framed) > 0


def test_a_replay_shows_it_where_the_player_saw_it_and_marks_its_end(fight):
    audience = Audience(fight.path)
    assert [mark.kind for mark in audience.replay_player.recording.marks].count("pot") == 1
    first_tick = audience.at(0).planet_tick
    for time, seen in [item for item in fight.seen.items() if is_fighting(item[1].stance)][::-25]:
        replayed = audience.at(time - first_tick).boss
        assert math.dist(replayed.centre, seen.centre) < 0.15
        assert replayed.healths == pytest.approx(seen.healths, abs=0.5)
