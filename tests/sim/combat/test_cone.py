import pytest

from game.sim.command import Button
from game.sim.events import EventFlag, EventKind
from game.tuning.skeleton import Part
from tests.sim.combat.rigs import Duel, of_kind, victims
from tests.support.drills.hitreg_cast import CONE
from tests.support.scenes import Stage


def test_it_widens_as_it_travels_and_hits_each_target_once():
    duel = Duel(CONE)
    _too_wide_here, ahead, as_wide_but_further = duel.add(1.3, 3), duel.add(0, 8), duel.add(1.3, 16)
    _behind, _out_of_reach = duel.add(0, -0.8), duel.add(0, 28)
    assert victims(duel.fire(duel.stage.at(0, 16, 1.3), 0.09)) == [ahead]
    assert victims(duel.run(0.4)) == [as_wide_but_further]


def test_it_earns_no_headshot():
    duel = Duel(CONE)
    (hit,) = of_kind(duel.fire(duel.body(duel.add(0, 4), Part.HEAD)))
    assert (hit["part"], hit["damage"], hit["flags"] & EventFlag.HEADSHOT) == (Part.HEAD, CONE.bullet.damage, 0)


@pytest.mark.parametrize("aim", [(0, 12, 1.3), (0, 12, 2.3), (1.1, 12, 1.3)], ids=["at", "over", "past"])
def test_a_hidden_target_is_never_hit_though_its_spheres_poke_through(aim):
    def hits(stage):
        duel = Duel(CONE, stage)
        duel.add(0, 12.9)
        return len(victims(duel.fire(stage.at(*aim))))

    assert hits(Stage()) == 1
    assert hits(Stage().box((-1, 1), (12, 12.1), (0, 2.1))) == 0


@pytest.mark.parametrize(
    ("stage", "aim"),
    [(Stage().box((-3, 0.2), (6, 6.2), (0, 3)), (0, 12, 1.3)), (Stage(), (1, 10, 0.0))],
    ids=["wall", "ground"],
)
def test_an_exposed_target_is_hit_though_the_centre_ray_was_stopped(stage, aim):
    duel = Duel(CONE, stage)
    target = duel.add(1.0, 12)
    events = duel.fire(stage.at(*aim))
    assert events["kind"].tolist() == [EventKind.SHOT, EventKind.IMPACT, EventKind.HIT]
    assert victims(events) == [target]


def test_the_top_of_a_head_is_exposed_until_it_ducks():
    duel = Duel(CONE)
    head = duel.stage.local(duel.body(duel.add(0, 6), Part.HEAD)).z
    duel = Duel(CONE, Stage().box((-3, 3), (5.2, 5.3), (0, head + 0.05)))
    target = duel.add(0, 6)
    assert of_kind(duel.fire(duel.body(target), 1.0))["part"].tolist() == [Part.HEAD]
    duel.world.commands[target].buttons = Button.CROUCH
    duel.run(0.3)
    assert victims(duel.fire(duel.body(target))) == []
