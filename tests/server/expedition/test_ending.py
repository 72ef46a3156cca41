"""An expedition that is won or lost: what players are told, what is stored, and what follows."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from game.protocol.expedition import Done, Ending, Fuel, Results
from game.protocol.travel import StarMap
from game.server.expedition.saves import SavesOnDisk
from game.server.server import ServerServices
from game.sim.expedition import cargo
from game.sim.expedition.fate import Fate
from game.sim.expedition.inventory import Savings
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.rules.teams import Sides
from netcode.security.identity import Identity
from tests.support.callers import QUICK, Party, strike

pytestmark = pytest.mark.usefixtures("one_planet")


def party(*names, planets=2, mode=Sides.CO_OPERATIVE, **options):
    stored = []
    rules = replace(QUICK, expedition=replace(QUICK.expedition, planets=planets, ending_seconds=3.0))
    match = Party(rules=rules, mode=mode, services=ServerServices(store_results=stored.append), **options)
    match.clear_crystals()
    return match, stored, *(match.call(name) for name in names)


def deposit(match, caller, amount, boarding=True):
    caller.character.cargo = amount
    cargo.deposit(match.world, match.world.expedition, caller.slot, boarding)
    match.run(0.3)


def finish(match):
    match.skip_to(RoundPhase.OVER, -0.2)
    match.run(0.6)


def test_a_loss_ends_the_expedition_and_leaves_the_saves_file_as_it_was(tmp_path):
    path, identity, saved = tmp_path / "saves.sqlite3", Identity.generate(), Savings(900, {"dash": 2}, ["dash"])
    with closing(SavesOnDisk(path)) as saves:
        saves.store(identity.public, "Ann", saved)
    with closing(SavesOnDisk(path)) as saves:
        match, stored = party(saves=saves)
        ann = match.call("Ann", identity)
        deposit(match, ann, 30, boarding=False)
        ann.character.cargo = 40
        finish(match)
        assert (ann.all(Ending)[0].fate, ann.all(Ending)[0].winners) == (Fate.NO_FUEL, [])
        assert ann.all(Results)[-1].last_planet
        ann.send(Done())
        match.run_until(lambda: match.server.round.number, 1.0)
        match.run(0.3)
        assert (match.server.round.number, match.server.round.planet_number) == (1, 1)
        assert (match.world.planet.spec.omens, len(match.server.round.rotation.route.visited)) == ((), 1)
        match.server.close("Goodbye", match.now)
    with closing(SavesOnDisk(path)) as saves:
        assert saves.savings(identity.public) == replace(saved, crystals=930)
    results, cut_short = stored
    assert (cut_short["finished"], cut_short["expedition"]["number"]) == (False, 2)
    assert (results["fate"], results["fuel"], results["quota"]) == ("no_fuel", 30, ann.all(Fuel)[1].quota)
    assert (results["expedition"]["finished"], results["expedition"]["won"]) == (True, False)


def test_a_crew_that_meets_each_quota_wins_and_a_latecomer_hears_the_story():
    match, stored, ann = party("Ann")
    for planet in (1, 2):
        if boss := match.world.expedition.boss:
            boss.potted, boss.victor = boss.hatches + ticks(75), ann.slot
        match.skip_to(RoundPhase.ESCAPE)
        deposit(match, ann, 5000)
        match.run(1.0)
        if planet == 1:
            assert ann.all(Ending) == []
            ann.send(Done(), wait=0.6)
    (ending,) = match.call("Dot", spectate=True).all(Ending)
    assert (ending.fate, ending.winners, ann.all(Ending)) == (Fate.COMPLETED, [ann.slot], [ending])
    assert ["5,000 fuel" in line and "everyone boarded" in line for line in ending.story] == [True, True, False]
    assert ending.story[2] == "Ann potted the Eight Ball after 75 s."
    assert [(each["fate"], each["expedition"]["won"]) for each in stored] == [("onward", None), ("completed", True)]
    assert stored[1]["expedition"]["story"] == ending.story


def test_the_ship_waits_while_leaving_would_lose_and_opens_no_star_map():
    match, _, ann = party("Ann", bots=2)
    match.run(0.2)
    match.skip_to(RoundPhase.ESCAPE)
    deposit(match, ann, 10)
    ann.send(Done(), wait=1.0)
    assert (match.world.end_tick - match.world.tick > ticks(50), ann.all(StarMap)) == (True, [])
    round_ = match.server.round
    (bot,) = round_.bots
    match.world.characters[bot].cargo = 5000
    cargo.deposit(match.world, match.world.expedition, bot, boarding=False)
    match.run(1.0)
    assert (round_.fate, len(ann.all(StarMap))) == (Fate.ONWARD, 1)


def test_the_quota_follows_the_crew_and_one_who_boarded_and_left_still_counts():
    match, _, ann = party("Ann")
    match.run(0.3)
    alone = ann.all(Fuel)[-1].quota
    bea = match.call("Bea")
    match.run(0.3)
    assert ann.all(Fuel)[-1].quota == bea.all(Fuel)[-1].quota > 1.5 * alone
    match.skip_to(RoundPhase.ESCAPE)
    deposit(match, bea, 5000)
    bea.leave()
    finish(match)
    assert match.server.round.fate is Fate.ONWARD


@pytest.mark.parametrize("mode", [Sides.FREE_FOR_ALL, Sides.TEAMS])
def test_among_rivals_the_ending_names_the_winners_and_waits_for_those_who_were_ready_before_it(mode):
    match, stored, ann, bea, cyd = party("Ann", "Bea", "Cyd", planets=1, mode=mode)
    match.skip_to(RoundPhase.ESCAPE)
    for caller, amount in ((bea, 20), (ann, 10), (cyd, 90)):
        deposit(match, caller, amount)
        caller.send(Done(), wait=0.1)
    match.run(2.5)
    (ending,) = bea.all(Ending)
    assert ending.winners == [cyd.slot] + [ann.slot] * (mode is Sides.TEAMS)
    assert (ending.story[-1], stored[0]["expedition"]["won"]) == ("Cyd banked the most, 190.", None)
    assert match.server.round.number == 0
    match.run_until(lambda: match.server.round.number, 2.0)


def test_to_leave_while_downed_is_to_die():
    match, _, ann, bea, _ = party("Ann", "Bea", "Cyd", mode=Sides.TEAMS)
    strike(match, ann.slot, bea.slot, 1000)
    assert ann.character.downed
    ann.leave()
    back = match.dial("Ann", ann.identity)
    match.run(9.0)
    assert not back.snapshots
    match.run(2.0)
    assert (back.character.downed, back.character.vitals.health) == (False, 100.0)
    assert (match.world.scores[back.slot].deaths, match.world.scores[bea.slot].kills) == (1, 1)
