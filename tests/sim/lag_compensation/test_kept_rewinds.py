from game.core.vec import store
from game.sim.events import EventKind
from game.sim.lag_compensation.client_view import SUBTICKS, true_view
from tests.sim.combat.rigs import SHOOTER, Duel, gun


def test_two_who_fire_in_one_tick_each_hit_the_target_where_they_saw_it(monkeypatch):
    duel = Duel(gun())
    quick, target = duel.add(2.0, 0.0, facing=(2.0, 9.0)), duel.add(0.0, 4.0)
    before = duel.body(target)
    store(duel.world.characters[target].position, duel.stage.at(2.0, 4.0))
    duel.run(0.1)
    collect, ages = duel._inbox.collect, {SHOOTER: 15, quick: 2}

    def collect_with_views():
        collect()
        tick = duel.world.tick + 1
        for slot, age in ages.items():
            true_view(duel.world.combat.shooters[slot].this_view, (tick - age) * SUBTICKS, 0, tick)

    monkeypatch.setattr(duel._inbox, "collect", collect_with_views)
    duel.pull(before)
    duel.pull(duel.body(target), quick)
    events = duel.run(0.1)
    hits = events[events["kind"] == EventKind.HIT]
    assert hits[["actor", "target"]].tolist() == [(SHOOTER, target), (quick, target)]
