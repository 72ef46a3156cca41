"""A species that no source file knows of: a table, a troop, and one line that registers its model."""

import math

import pytest

from ai.director import AiDirector
from ai.population.garrison import load_garrison
from game.client.prediction.controls import Control, Controls
from game.core.errors import BadSettings
from game.core.vec import length, lerp, tangent, unit, vec
from game.planet.traces import ray
from game.sim.character.state import BoostPhase
from game.sim.events import EventFlag, EventKind, logged
from game.sim.limits import MAX_SEATS
from game.sim.net_state import VITALITY_STEPS
from game.sim.rules.spawning import place_character
from game.tuning.overrides import Overrides
from game.tuning.skeleton import Part
from game.view.characters import meshes
from game.view.characters.models.mannequin import mannequin
from game.view.characters.renderer import CharacterRenderer
from tests.ai.stages import FOOT, field_on
from tests.docs.examples import example, tuning_folder
from tests.support.characters import scene_of
from tests.support.drills.ai_field import GoTo
from tests.support.recordings import Audience, recorded_match
from tests.support.scenes import Stage
from tests.support.screen import pixels

SPECIES = example("mod/species.toml")
GIANT = MAX_SEATS  # the slot of the first troop


def tuning_with(folder, species):
    folder.mkdir()
    (folder / "species.toml").write_text(species)
    return Overrides(folder).tuning()


@pytest.fixture
def meeting(tmp_path, monkeypatch):
    """A recorded match, in which a player on a bad link faces a giant that has been told to stand still."""
    monkeypatch.setitem(meshes.MODELS, "giant", mannequin)
    tuning = tuning_with(tmp_path / "mod", SPECIES)
    garrison = load_garrison(Overrides(tuning_folder(tmp_path / "mod", "garrison.toml")))
    director = AiDirector(npcs=1 / 16, garrison=garrison)
    match, recorder = recorded_match(tmp_path / "giant.wfreplay", tuning=tuning, controller=director, bots=0)
    player = match.join(link="bad", fps=30)
    director.bot_manager.bots[GIANT].behaviours = []
    near, far = open_ground(match.world.planet)
    place_character(match.world, GIANT, far, tangent(far - near, unit(far)))
    match.place(player, near, far)
    match.run(1.5)
    yield match, player, recorder
    recorder.close()


def open_ground(planet):
    """Two places about 12 m apart, with nothing between them."""
    for site in planet.spawns:
        near = vec(site.position)
        up, ahead = unit(near), near + vec(site.heading) * 12.0
        far = ray(planet.collision, ahead + up * 8.0, ahead - up * 8.0).point
        lines = [(near + up * 1.0, far + up * height) for height in (0.5, 2.0, 6.0)]
        if abs(length(far) - length(near)) < 0.5 and not any(ray(planet.collision, *line).hit for line in lines):
            return near, far
    pytest.fail("the planet has no open ground")


def shoot(match, player, point_of):
    """The server's hits from one pull of the trigger at a point of the giant as it is drawn."""
    hits = []
    match.watch = lambda _: hits.extend(e for e in logged(match.world.events).copy() if e.kind == EventKind.HIT)
    player.script = lambda player: player.turn_to(point_of(player.sees(GIANT)), Controls(held={Control.AIM}))
    match.run(0.7)
    player.script, player.controls = None, Controls(held={Control.AIM}, pressed={Control.FIRE})
    match.run(1.0)
    return [hit for hit in hits if hit.target == GIANT]


def head_of(posed):
    return vec(posed.bones[Part.HEAD].position)


def test_its_head_is_hit_where_it_is_drawn_and_not_where_a_players_would_be(meeting):
    match, player, _ = meeting
    giant = player.sees(GIANT)
    assert match.world.characters[GIANT].height == pytest.approx(5.4)
    assert length(head_of(giant) - vec(giant.root)) == pytest.approx(5.4 - 0.48, abs=0.3)

    hits = shoot(match, player, head_of)
    assert {hit.flags & EventFlag.HEADSHOT for hit in hits} == {EventFlag.HEADSHOT}
    left = 1.0 - sum(hit.damage for hit in hits) / 3000.0
    assert player.sees(GIANT).net_state.vitality / VITALITY_STEPS == pytest.approx(left, abs=0.001)

    def on_a_thigh(posed):
        return lerp(*(vec(posed.bones[part].position) for part in (Part.LEFT_THIGH, Part.LEFT_SHIN)), 0.3)

    assert length(on_a_thigh(giant)) - length(vec(giant.root)) == pytest.approx(1.6, abs=0.35)
    hits = shoot(match, player, on_a_thigh)
    assert {hit.flags & EventFlag.HEADSHOT for hit in hits} == {0}
    hits = shoot(match, player, lambda posed: vec(posed.root) + unit(vec(posed.root)) * 1.6)
    assert not any(hit.flags & EventFlag.HEADSHOT for hit in hits)


def test_it_is_recorded_and_is_drawn_at_its_size(meeting, tmp_path, open_context):
    match, player, recorder = meeting
    head = head_of(player.sees(GIANT))
    recorder.close()
    audience = Audience(tmp_path / "giant.wfreplay")
    scene = audience.at(audience.playhead.last - 5)
    audience.replay_player.close()
    assert scene.tuning.species == match.world.tuning.species
    giants = scene.characters[scene.characters["slot"] == GIANT]
    assert scene.tuning.species.of(giants[0].net_state.archetype).name == "giant"
    assert head_of(giants[0]) == pytest.approx(head, abs=0.2)

    context, giants = open_context((200, 200)), player.scene.characters[player.scene.characters["slot"] == GIANT]
    renderer, up = CharacterRenderer(context, context.scene), unit(head)
    forward = tangent(head - vec(player.character.position), up)
    eye = vec(giants[0].root) + up * 2.7 - forward * 40.0
    context.place_camera(eye, forward, up, math.degrees(2 * math.atan(5.0 / 40.0)), 0.0)  # 10 m high at the giant
    pictures = []
    for characters in (giants[:0], giants):
        shown = scene_of(characters, eye, forward)
        shown.tuning = scene.tuning
        renderer.show(shown)
        pictures.append(pixels(context))
    covered = (pictures[0] != pictures[1]).any(axis=2)
    assert covered.any(axis=1).sum() / 20 == pytest.approx(5.4, abs=0.3)
    assert covered.sum() / 20**2 > 5.0, "in square metres; a player covers less than one"


def walk(tuning, species, stage, start, goal, seconds):
    """Where it has been, as (right, forward, height), by the time that it reaches `goal`."""
    field, places = field_on(stage, tuning), []
    (bot,) = field.squad(species, ["Burst rifle"], [start], goal)
    bot.behaviours = [GoTo(goal)]
    for _ in field.run(seconds):
        places.append(stage.local(field.position(bot.slot)))
        if math.dist(field.position(bot.slot), goal) < 1.0:
            return places
    pytest.fail(f"the {species} got only to {places[-1]}")


def test_it_goes_round_a_gap_that_a_grunt_goes_through(tmp_path):
    tuning = tuning_with(tmp_path / "tuning", SPECIES)
    stage = Stage().box((-7, -1), (0, 0.5), (FOOT, 9)).box((1, 7), (0, 0.5), (FOOT, 9))
    for species, least, most in (("grunt", 0, 3), ("giant", 7, 20)):
        places = walk(tuning, species, stage, stage.at(0, -8), stage.at(0, 8), 12.0)
        assert least <= max(abs(place.x) for place in places) < most


def test_a_grunt_that_is_given_a_booster_plans_with_its_own(tmp_path):
    booster = "[grunt.booster]\nfuel_seconds = {}\nspeed = 12\nclimb_speed = 8\nacceleration = 60"
    stage = Stage().box((-1.2, 1.2), (-1.2, 1.2), (FOOT, 5.0))
    for fuel, is_planned in ((2.0, True), (0.5, False)):
        field = field_on(stage, tuning_with(tmp_path / str(fuel), booster.format(fuel)))
        (bot,) = field.squad("grunt", ["Burst rifle"], [stage.at(0, -9)], stage.at(0, 0))
        bot.behaviours, me = [GoTo(stage.at(0, 0, 5.0))], field.world.characters[bot.slot]
        assert any(me.boost.phase == BoostPhase.THRUSTING for _ in field.run(3.0)) == is_planned


def test_a_host_changes_a_species_by_its_name_and_is_told_where_a_mistake_is(tmp_path):
    table = tuning_with(tmp_path / "good", "lying_seconds = 9\n[grunt.booster]\nfuel_seconds = 1").species
    assert (table.lying_seconds, [row.booster.fuel_seconds for row in table.rows[3:5]]) == (9.0, [1.0, 2.0])
    with pytest.raises(BadSettings, match=r"line 2.*in `droid`. Did you mean `health`"):
        tuning_with(tmp_path / "bad", "[droid]\nhelth = 1")
    with pytest.raises(BadSettings, match=r"line 1.*No species may be called"):
        tuning_with(tmp_path / "taken", '[player]\nhealth = 1\nmodel = "astronaut"')
