"""Bots follow the pings of a person in their team, and ping for them."""

from ai.director import AiDirector
from ai.pings.controller import PingController
from ai.profiles import load_profile
from game.core.vec import length, tangent, unit, vec
from game.sim.events import EventKind
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, ticks
from game.sim.pings.rules import place_ping
from game.sim.pings.state import PingKind
from game.sim.rules.spawning import add_npc, place_character
from game.sim.rules.teams import Sides
from game.tuning.npcs.elites import Suit
from tests.ai.stages import field_on, pen
from tests.support.callers import Party
from tests.support.scenes import ARCHETYPES, Stage

HABITS = load_profile("rival").spotting


class Crew:
    """A person at the middle of a stage, facing forward. Places are (right, forward)."""

    def __init__(self, *places, teams=None, stage=None):
        self.stage = stage = stage or Stage()
        self.field = field = field_on(stage)
        self.world, self.person, self._npcs = (
            field.world,
            field.person(stage.at(0, 0), stage.at(0, 9), team=1),
            MAX_SEATS,
        )
        teams = teams or [1] * len(places)
        self.bots = [
            field.rival(stage.at(*at), stage.at(0, 9), team=team) for at, team in zip(places, teams, strict=True)
        ]
        self._controller, self.made = PingController(field.world, field.bot_manager.bots, HABITS), []

    def statue(self, right, forward, suit=Suit.NONE):
        ground, self._npcs = self.stage.at(right, forward), self._npcs + 1
        add_npc(self.world, self._npcs, ARCHETYPES["grunt"], ground, tangent(self.stage.forward, unit(ground)), suit)
        return self._npcs

    def ping(self, kind, right, forward, target=None):
        return place_ping(self.world, self.person, kind, self.stage.at(right, forward), target)

    def run(self, seconds):
        for _ in range(ticks(seconds)):
            self._controller.think([bot.slot for bot in self.bots])
            self.made += [ping for ping in self.world.pings.live.values() if ping not in self.made]
            yield self.field.step()

    def wait(self, seconds):
        list(self.run(seconds))

    def distance(self, bot, right, forward):
        return length(self.field.position(bot.slot) - self.stage.at(right, forward))


def test_the_three_nearest_mates_answer_go_to_a_place_stay_a_while_and_then_play_on():
    crew = Crew((0, 3), (3, 3), (-3, 3), (-15, -15))
    ping = crew.ping(PingKind.PLACE, 20, 20)
    crew.wait(1.5)
    assert ping.answers == {bot.slot: True for bot in crew.bots[:3]}
    crew.wait(6.0)
    assert [crew.distance(bot, 20, 20) < 5.0 for bot in crew.bots] == [True, True, True, False]
    crew.wait(9.0)
    assert "ping" not in " ".join(bot.state for bot in crew.bots)


def test_a_new_ping_turns_them_round_and_another_team_ignores_both():
    crew = Crew((0, 3), (-25, -25), teams=(1, 2))
    crew.ping(PingKind.PLACE, 25, 20)
    crew.wait(2.0)
    ping = crew.ping(PingKind.PLACE, 20, -20)
    for _ in crew.run(7.0):
        crew.field.heal()
    assert (list(ping.answers), crew.bots[1].errand) == ([crew.bots[0].slot], None)
    assert crew.distance(crew.bots[0], 20, -20) < 5.0


def test_a_mate_attacks_whichever_enemy_is_pinged_first():
    places = (-4, 8), (6, 12)
    for pinged in range(2):
        crew = Crew((0, 2))
        enemies = [crew.statue(*place) for place in places]
        ping = crew.ping(PingKind.ENEMY, *places[pinged], enemies[pinged])
        kills = (events["target"][events["kind"] == EventKind.KILL] for events in crew.run(20.0))
        assert next(kill for kill in kills if len(kill)).tolist() == [enemies[pinged]]
        crew.wait(0.3)
        assert (ping.answers, ping.settled) == ({crew.bots[0].slot: True}, True)


def test_a_badly_hurt_mate_leaves_it_to_the_next_or_says_that_it_cannot():
    for places, answers in (([(0, 3)], {1: False}), ([(0, 3), (0, -9)], {2: True})):
        crew = Crew(*places)
        vitals = crew.world.characters[1].vitals
        vitals.health, vitals.shield, vitals.shield_wait = 10.0, 0.0, 600
        ping = crew.ping(PingKind.PLACE, 0, 20)
        crew.wait(3.0)
        assert ping.answers == answers


def test_a_mate_that_finds_no_way_takes_back_its_answer():
    crew = Crew((0, 3), stage=pen(Stage(), 7.0, 9.0))
    ping, answers = crew.ping(PingKind.PLACE, 0, 20), []
    for _ in crew.run(12.0):
        answers += [answer for answer in ping.answers.values() if answer not in answers]
    assert answers == [True, False]


def test_bots_ping_an_elite_or_an_enemy_at_a_persons_back_once_and_no_plain_enemy_ahead():
    for forward, suit, pings in ((12, Suit.NONE, 0), (12, Suit.DIAMONDS, 1), (-8, Suit.NONE, 1)):
        crew = Crew((3, -16), (-3, -16))
        enemy = crew.statue(0, forward, suit)
        for _ in crew.run(HABITS.rest_seconds + 2.0 if suit else 3.0):
            crew.field.heal()
        assert [(ping.kind, ping.target.slot) for ping in crew.made] == [(PingKind.ENEMY, enemy)] * pings
        assert [bot.errand for bot in crew.bots] == [None, None]


def test_on_an_expedition_a_mate_fetches_loot_in_reach_but_will_not_miss_the_ship_for_a_ping():
    match = Party(controller=AiDirector(npcs=0.0), mode=Sides.CO_OPERATIVE, bots=2)
    person, world, site = match.call(), match.world, match.world.planet.zones[0]
    match.run(0.3)
    (mate,) = match.server.round.bots
    match.clear_crystals()
    middle, heading = vec(site.position), vec(site.heading)
    match.stand(person, site)
    place_character(world, mate, middle + heading * 2.0 + unit(middle) * 0.5, heading)
    match.run(0.3)
    lay(world, world.expedition, middle - heading * 7.0 + unit(middle), 1, Loot.CRYSTAL)
    (pile,) = world.expedition.pickups[world.expedition.pickups["value"] > 0]
    ping = place_ping(world, person.slot, PingKind.LOOT, vec(pile.position))
    match.run_until(lambda: ping.settled, 5.0)
    assert (ping.answers, world.characters[mate].cargo) == ({mate: True}, 1)

    ping = place_ping(world, person.slot, PingKind.LOOT, -middle * 1.1)  # in the air, and out of sight
    match.run_until(lambda: ping.answers, 3.0)
    assert ping.answers == {mate: False}

    ship = world.expedition.extraction_points.ship
    match.skip_to(RoundPhase.OVER, -20.0)
    for slot, aside in ((person.slot, 12.0), (mate, 14.0)):
        place = vec(ship.position) + vec(ship.heading) * aside
        place_character(world, slot, place + unit(place), vec(ship.heading))
    match.run(0.3)
    ping = place_ping(world, person.slot, PingKind.PLACE, -vec(ship.position))
    match.run_until(lambda: ping.answers, 3.0)
    assert ping.answers == {mate: False}
