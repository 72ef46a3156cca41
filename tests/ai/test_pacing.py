"""Waves, guards and the defence against birds, on a real planet with players who stand still."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from ai.director import AiDirector
from ai.pacing.arrival import Entrance
from ai.pacing.budget import budget_for, buy_troop
from ai.pacing.recruits import Recruit
from ai.pacing.tuning import Pacing
from ai.population.garrison import GarrisonSize, load_garrison
from ai.population.sight_lines import is_unseen, player_places
from game.core.errors import BadSettings
from game.core.vec import vec
from game.server.replication.input_queue import InputQueue
from game.sim.birds.flocks import add_flock
from game.sim.events import EventFlag, EventKind, discard_oldest, logged
from game.sim.expedition.inventory import Savings
from game.sim.expedition.mode import ExpeditionMode
from game.sim.expedition.state import RoundStats
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, TICK, ticks
from game.sim.net_state import Archetype, MoveMode, is_npc
from game.sim.rules.spawning import add_character, place_character, remove_character
from game.sim.step import step
from game.sim.world import World
from game.tuning.danger import Difficulty, Stage
from game.tuning.npcs.elites import Suit
from game.tuning.overrides import Overrides
from tests.support.birds import retuned
from tests.support.planets import planet_of
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED

GARRISON, PACING = load_garrison(Overrides(None)), Overrides(None).load("pacing", Pacing)
SOON = retuned(PACING, timing={"first_seconds": 1.0})
NO_BIRDS = retuned(TUNING, birds={"populations": {0: {"birds": 0}}})
DIRECTOR = AiDirector()


class Camp:
    def __init__(self, pacing=SOON, residents=0, stage=Stage(), tuning=NO_BIRDS):  # noqa: B008
        self.world = World(planet_of(), tuning, 0, None)
        self.world.begin(ExpeditionMode(), replace(GROUNDED, stage=stage), 0, ticks(420))
        self.director = AiDirector(1.0, "normal", None, replace(GARRISON, sizes=[GarrisonSize(8, residents)]), pacing)
        self.director._cached_graph = self.world.planet, DIRECTOR._graph_of(self.world)  # one graph for all the tests
        self.director.begin(self.world)
        self.bots, self.log, self.mortal = [], [], False
        self._input_queue = InputQueue(self.world, 0)

    def add(self, site, team=1):
        slot = len(self.world.scores)
        add_character(self.world, slot, Archetype.PLAYER, team)
        self.world.mode.join(self.world, slot, Savings(0, {}, []), RoundStats())
        place_character(self.world, slot, vec(site.position), vec(site.heading))
        self.world.characters[slot].vitals.protection = 0
        return slot

    def run(self, seconds, until=lambda: False):
        world = self.world
        for _ in range(ticks(seconds)):
            read = int(world.events.count)
            self.director.think(world, self.bots)
            discard_oldest(world.events, read)
            if not self.mortal:
                world.characters["vitals"]["health"][:8] = 1000.0
            self._input_queue.collect()
            step(world)
            self.log += [(world.tick * TICK, event) for event in logged(world.events).copy()]
            if until():
                break

    def events(self, kind):
        return [(when, event) for when, event in self.log if event.kind == kind]

    def creatures(self):
        characters = self.world.characters
        alive = (slot for slot in self.world.active_slots if characters[slot].mode != MoveMode.DEAD)
        return [int(slot) for slot in alive if is_npc(characters[slot].archetype)]


def test_a_wave_is_announced_enters_unseen_and_comes_to_hurt_its_prey():
    camp = Camp()
    camp.add(camp.world.planet.zones[0])
    camp.run(3.0, until=camp.creatures)
    ((announced, wave),), me = camp.events(EventKind.WAVE), camp.world.characters[0]
    assert (wave.target, wave.seconds > 0.0) == (0, True)
    assert math.dist(wave.position, me.position) >= PACING.arrival.distance[0]
    assert is_unseen(camp.world, vec(wave.position), player_places(camp.world))
    assert all(math.dist(camp.world.characters[slot].position, wave.position) < 2.0 for slot in camp.creatures())
    camp.run(14.0, until=lambda: camp.events(EventKind.HIT))
    hurt, hit = camp.events(EventKind.HIT)[0]
    assert (hit.target, hit.actor >= MAX_SEATS, hurt - announced > 2.0) == (0, True, True)


def test_beaten_waves_are_followed_by_rests_of_thirty_to_forty_five_seconds():
    camp = Camp()
    camp.add(camp.world.planet.zones[0])
    for _ in range(115):
        camp.run(1.0)
        for slot in camp.creatures():
            remove_character(camp.world, slot)
    waves = camp.events(EventKind.WAVE)
    rests = [later - when for (when, event), (later, _) in pairwise(waves) if event.seconds == 0.0]
    assert len(rests) >= 2
    assert all(30.0 <= rest <= 45.5 for rest in rests)


def test_neighbours_share_a_wave_and_a_distant_player_gets_another():
    camp = Camp()
    zones = camp.world.planet.zones
    for site in (zones[0], zones[0], zones[1]):
        camp.add(site)
    camp.run(2.5)
    together, alone = camp.director.pacer.waves
    assert (together.players, alone.players) == ([0, 1], [2])
    assert alone.budget < together.budget < 2 * alone.budget


def test_the_end_of_a_shared_wave_tells_nobody_where_a_rival_has_gone():
    camp = Camp(retuned(SOON, timing={"build_up_seconds": 0.5, "peak_seconds": 1.0}))
    zones = camp.world.planet.zones
    for team in (1, 2):
        camp.add(zones[0], team)
    camp.run(3.0, until=camp.creatures)
    place_character(camp.world, 1, vec(zones[1].position), vec(zones[1].heading))
    camp.run(2.5)
    ends = {int(event.target): event.position for _, event in camp.events(EventKind.WAVE) if not event.seconds}
    assert [math.dist(ends[slot], zones[slot].position) < 5.0 for slot in (0, 1)] == [True, True]


def test_a_wounded_player_is_spared_and_the_wave_of_one_who_leaves_goes_away():
    camp = Camp()
    vitals, camp.mortal = camp.world.characters[camp.add(camp.world.planet.zones[0])].vitals, True
    vitals.health, vitals.shield, vitals.shield_wait = 20.0, 0.0, ticks(4.0)
    camp.run(4.0)
    assert not camp.creatures()
    camp.run(3.0, until=camp.creatures)
    assert camp.creatures()
    camp.world.mode.leave(camp.world, 0)
    remove_character(camp.world, 0)
    camp.run(1.0)
    assert (camp.director.pacer.waves, camp.creatures()) == ([], [])


def test_a_silent_player_is_sent_no_wave_but_falling_silent_ends_none():
    camp = Camp()
    camp.world.silent[camp.add(camp.world.planet.zones[0])] = True
    camp.run(2.0)
    assert not camp.director.pacer.waves
    for is_silent in (False, True):
        camp.world.silent[0] = is_silent
        camp.run(0.5)
        assert len(camp.director.pacer.waves) == 1


def test_with_nowhere_left_to_hide_a_wave_drops_from_orbit():
    camp = Camp()
    camp.world.tick = camp.world.expedition.timeline.begins(RoundPhase.OVER) - ticks(12.0)
    camp.add(camp.world.expedition.extraction_points.ship)
    camp.run(3.0, until=camp.creatures)
    assert camp.creatures()
    assert all(camp.world.characters[slot].flight.dropping for slot in camp.creatures())


def test_the_elites_that_a_wave_buys_arrive_in_their_suits():
    camp = Camp(retuned(SOON, budget={"points": 30.0}, elites={"from_danger": 0.0, "share": 1.0, "most_share": 1.0}))
    camp.add(camp.world.planet.zones[0])
    camp.run(3.0, until=camp.creatures)
    assert min(camp.world.characters[slot].elite.suit for slot in camp.creatures()) > Suit.NONE


def test_the_race_for_the_ship_is_left_to_rivals():
    camp = Camp()
    camp.world.tick = camp.world.expedition.timeline.begins(RoundPhase.ESCAPE)
    for team in (1, 2):
        camp.add(camp.world.expedition.extraction_points.ship, team)
    camp.run(3.0)
    assert not camp.events(EventKind.WAVE)


def test_waves_stay_within_their_limit():
    budget = {"points": 100.0, "limits": [GarrisonSize(8, 5)]}
    camp = Camp(retuned(SOON, budget=budget, timing={"build_up_seconds": 3.0}))
    camp.add(camp.world.planet.zones[0])
    camp.run(4.0)
    assert len(camp.creatures()) == 5


def test_creatures_hit_harder_on_a_later_planet_and_a_higher_difficulty():
    stages = Stage(Difficulty.EASY), Stage(), Stage(planet_number=2), Stage(Difficulty.HARD, 3)
    damage = [Camp(residents=1, stage=stage).world.characters[MAX_SEATS].modifiers.extra_damage for stage in stages]
    assert all(gentler < harder for gentler, harder in pairwise(damage))
    assert damage[1] == pytest.approx(TUNING.species.rows[TUNING.species.archetypes["grunt"]].damage_factor - 1.0)


def test_creatures_are_gentler_to_a_lone_player_and_stronger_for_a_crowd_and_hit_harder_among_rivals():
    def met_by(teams):
        """The damage factor of a resident, and the health of a wave's grunt."""
        camp = Camp(PACING, residents=1)
        for team in teams:
            camp.add(camp.world.planet.zones[0], team)
        camp.run(0.6)
        ground = vec(camp.world.planet.zones[1].position)
        camp.director.pacer.recruits.send([Recruit("grunt", "Blade")], Entrance(ground, False), -ground)
        resident, recruit = camp.world.characters[MAX_SEATS : MAX_SEATS + 2]
        assert resident.modifiers.extra_damage == pytest.approx(recruit.modifiers.extra_damage)
        return 1.0 + resident.modifiers.extra_damage, recruit.vitals.health

    grunt = TUNING.species.rows[TUNING.species.archetypes["grunt"]]
    assert met_by([1] * 4) == pytest.approx((grunt.damage_factor, grunt.health))
    assert met_by([1, 2]) == met_by([1, 2] * 64) == pytest.approx((1.35 * grunt.damage_factor, grunt.health))
    assert met_by([1]) == pytest.approx((0.55 * grunt.damage_factor, grunt.health))
    assert met_by([1] * 128) == pytest.approx((1.4 * grunt.damage_factor, 3.0 * grunt.health))


def test_the_budget_buys_every_species_and_suit_and_more_elites_with_danger():
    def bought(danger):
        points = budget_for(PACING.budget, danger, 4, among_rivals=False, beside_boss=False)
        troops = [buy_troop(GARRISON.troops, PACING.elites, danger, points, seed) for seed in range(400)]
        assert all(0.0 < cost <= 1.5 * points for _, cost in troops)
        return [recruit for troop, _ in troops for recruit in troop]

    first, last = bought(1.0), bought(2.5)
    assert {recruit.species for recruit in last} == {row.name for row in TUNING.species.rows[3:]}
    assert {recruit.suit for recruit in last} == set(Suit)
    assert sum(bool(recruit.suit) for recruit in last) > 2 * sum(bool(recruit.suit) for recruit in first) > 0


def test_a_hosts_bad_pacing_is_refused_with_its_line(tmp_path):
    (tmp_path / "pacing.toml").write_text("[timing]\nrest_seconds = [50, 40]")
    with pytest.raises(BadSettings, match=r"pacing\.toml.*shortest rest first"):
        Overrides(tmp_path).load("pacing", Pacing)


def guarded_zone():
    camp = Camp(retuned(PACING, budget={"points": 0.0}), residents=3)
    camp.run(5.0)
    (number,) = (number for number, zone in enumerate(camp.world.zones) if zone.guards)
    camp.add(camp.world.planet.zones[number])
    return camp, camp.world.zones[number]


def test_a_player_who_never_fires_cannot_take_a_guarded_zone():
    camp, zone = guarded_zone()
    me = camp.world.characters[0]
    place = vec(me.position)
    for _ in range(30):
        camp.run(1.0)
        me.position[:] = place  # a cone gun would shove them out
    assert (zone.owner, zone.contested, zone.guards) == (0, 1, 3)


def test_a_rival_clears_the_guards_and_takes_the_zone():
    camp, zone = guarded_zone()
    camp.world.expedition.pickups["value"][:] = camp.world.expedition.seats = 0
    camp.bots = [0]
    camp.run(45.0, until=lambda: zone.owner)
    assert (zone.owner, camp.creatures()) == (1, [])


def test_a_rival_shoots_down_birds_that_dive_at_it_and_a_person_who_does_not_is_pecked():
    def outcome(is_bot):
        one_flock = retuned(TUNING, birds={"populations": {0: {"birds": 16}}})
        camp = Camp(retuned(PACING, budget={"points": 0.0}), tuning=one_flock)
        site = camp.world.planet.zones[0]
        camp.world.flocks = camp.world.flocks[:0]
        add_flock(camp.world, vec(site.position) + vec(site.heading) * 8.0, vec(site.heading))
        camp.bots = [camp.add(site)] * is_bot
        camp.run(1 / 60)
        for bot in camp.director.bot_manager.bots.values():
            bot.behaviours = []
        camp.run(5.0)
        return Counter("peck" if event.flags & EventFlag.PECK else event.kind for _, event in camp.log)

    person, rival = outcome(is_bot=False), outcome(is_bot=True)
    assert (person["peck"], person[EventKind.BIRD_KILL]) == (TUNING.birds.dive.divers, 0)
    assert rival[EventKind.BIRD_KILL] > 0
    assert rival["peck"] < person["peck"]
