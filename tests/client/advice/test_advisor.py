"""The one line that says what to do now."""

import dataclasses
import itertools
import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.advice.advisor import Advisor
from game.client.advice.ventures import crown, zones
from game.client.expedition.frame import Meteor
from game.client.expedition.objective import Task, Tone, past_edge, surface_distance
from game.client.frame import PosedPin
from game.core.vec import X_AXIS, tangent, unit, vec
from game.planet.omens import load_omen
from game.protocol.expedition import Fuel, InventoryUpdate, SaveStatus
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.pickups import Loot
from game.sim.limits import ticks
from game.sim.net_state import PinPhase
from game.sim.prizes.state import Crown, CrownPhase
from game.sim.rules.teams import Sides
from game.sim.rules.zone_state import FULL_PROGRESS
from tests.support.advice import advice_for
from tests.support.tables import rows
from tests.view.expedition_frames import lay
from tests.view.frames import Set


class Round:
    """A hand-made scene, and the advisor that follows it."""

    def __init__(self, seconds, live=()):
        self.film, self.advisor = Set(), Advisor()
        self.scene, self.expedition = self.film.scene, self.film.embark(seconds)
        self.scene.characters = self.scene.characters[:1]
        self.zones, self.sites = self.scene.zones, self.scene.planet.zones
        self.zones["dormant"] = [number not in live for number in range(len(self.zones))]
        points = self.expedition.extraction_points
        self.expedition.extraction_points = points._replace(checkpoints=points.checkpoints[:1].copy())
        self.ship, self.checkpoint = points.ship, self.expedition.extraction_points.checkpoints[0]

    def beside(self, site, metres):
        """So far over the surface from a site."""
        up, angle = unit(vec(site.position)), metres / self.scene.planet.radius
        return (up * math.cos(angle) + tangent(X_AXIS, up) * math.sin(angle)) * self.scene.planet.radius

    def stand(self, site, metres):
        self.scene.characters["root"][0] = place = self.beside(site, metres)
        return place

    def spawn_at(self, site, metres):
        """Open ground about so far from a site."""
        spawns = self.scene.planet.spawns
        return spawns[np.argmin(abs(np.linalg.norm(spawns["position"] - site.position, axis=1) - metres))]

    def join_a_crew(self, fuel):
        self.expedition.mode, self.expedition.fuel = Sides.CO_OPERATIVE, fuel

    def told(self, after=0.0):
        self.expedition.tick += ticks(after)
        return advice_for(self.scene, self.advisor)


def test_it_follows_a_zone_from_the_approach_to_the_defence():
    game = Round(70, live=[1])
    game.advisor = Advisor([zones])  # or its owner would be sent to search the ground near it
    game.stand(game.sites[1], 20)
    game.zones["guards"][1] = 2
    assert game.told()[:2] == ("Take zone B from 2 guards, 20 m away", vec(game.sites[1].position))
    game.stand(game.sites[1], 3)
    game.scene.hud.zone, game.zones["contested"][1], game.zones["guards"][1] = 1, 1, 1
    assert game.told(3).text == "Zone B is guarded: defeat 1 guard in the ring"
    game.zones["guards"][1] = 0
    assert game.told(3).text == "Zone B is contested: drive them out"
    game.zones["contested"][1] = 0
    assert game.told(3).text == "Stay in the ring to take zone B"
    game.zones["owner"][1] = 1
    assert game.told(3).text == "Hold zone B: its crystals grow here"
    game.stand(game.sites[1], 30)
    game.scene.hud.zone, game.zones["claimant"][1], game.zones["progress"][1] = None, 2, FULL_PROGRESS // 5
    assert game.told(3).text == "Defend zone B, 30 m away"


def test_a_zone_that_the_quake_is_about_to_move_is_not_begun():
    game = Round(60)
    nearness = game.sites["position"] @ game.ship.position
    furthest = int(nearness.argmin())
    game.zones["dormant"][furthest] = 0
    game.stand(game.sites[furthest], 15)
    assert advice_for(game.scene).task == Task.CAPTURE
    game.expedition.tick = ticks(113)
    assert advice_for(game.scene).task != Task.CAPTURE


@pytest.mark.parametrize("seconds", range(235, 400, 15))
def test_it_never_leads_to_what_the_collapse_takes_first(seconds):
    """A sprint in a straight line is the best that the player could do."""
    game, sent = Round(seconds, live=[0]), 0
    planet, timeline = game.scene.planet, game.expedition.timeline
    game.scene.planet = planet = dataclasses.replace(planet, zones=planet.zones.copy())
    edge = timeline.safe_angle(game.expedition.tick) * planet.radius
    for inside, walk, cargo in itertools.product((-5, 5, 20, 35, 60), (15, 40, 127), (0, 500)):
        goal = game.beside(game.ship, edge - inside)
        game.checkpoint.position = planet.zones["position"][0] = goal
        game.expedition.cargo, here = cargo, game.stand(game.ship, max(edge - inside - walk, 0))
        advice = advice_for(game.scene)
        if advice.task in (Task.BANK, Task.CAPTURE):
            sent += 1
            stay = game.expedition.rules.expedition.banking.seconds if advice.task == Task.BANK else 10.0
            done = game.expedition.tick + ticks(surface_distance(here, goal, planet.radius) / 11.0 + stay)
            assert timeline.safe_angle(done) * planet.radius > edge - inside
            assert advice.task != Task.BANK or timeline.checkpoints_open(done)
    assert sent or seconds > 370


@pytest.mark.parametrize(
    ("seconds", "cargo", "metres", "banks"),
    [
        (50, 400, 9, False),  # the checkpoints are not open yet
        (70, 0, 9, False),  # though an upgrade is unsaved: the ship saves that too
        (70, 20, 9, False),
        (70, 400, 60, True),
        (345, 100, 9, True),  # they are about to close
        (358, 400, 30, False),  # it would close first
    ],
)
def test_it_banks_a_load_that_is_worth_the_walk_and_never_nothing(seconds, cargo, metres, banks):
    game = Round(seconds)
    game.checkpoint.position = game.beside(game.ship, 50)
    game.stand(game.checkpoint, metres)
    game.expedition.cargo = cargo
    game.expedition.inventory_update = InventoryUpdate(Inventory(tiers={"dash": 1}), SaveStatus.SAVED)
    advice = game.told()
    assert (advice.text == f"Bank {cargo} cargo at the checkpoint, {metres} m away") == banks
    assert (advice.task == Task.BANK) == banks


def test_it_keeps_to_one_of_two_equal_goals_and_leaves_it_for_a_far_better_one():
    game = Round(70)
    middle = game.spawn_at(game.ship, 60)
    piles = [game.beside(middle, metres) for metres in (-15, 15)]
    for pile in piles:
        lay(game.expedition, pile, 30)
    game.stand(middle, 0)
    first = game.told().place
    for values in ((30, 38), (38, 30)) * 3:  # each is the better in turn
        game.expedition.pickups["value"][:2] = values
        assert game.told(1.5).place == first
    game.expedition.pickups["value"][:2] = [30 if pile == first else 300 for pile in piles]
    assert game.told(1.5).place in set(piles) - {first}


def test_the_words_do_not_flicker_as_a_guard_steps_in_and_out_of_the_ring():
    game, texts = Round(70, live=[1]), []
    game.stand(game.sites[1], 15)
    for step in range(40):
        game.zones["guards"][1] = step % 2
        texts.append(game.told(0.1).text)
    assert 2 <= len(list(itertools.groupby(texts))) <= 3


def test_a_pile_that_cannot_be_reached_is_given_up():
    game = Round(70)
    site = game.spawn_at(game.ship, 60)
    lay(game.expedition, site.position, 80, Loot.DROPPED)
    game.stand(site, 4)
    assert game.told().text == "Take the dropped cargo, 4 m away"
    assert [game.told(2).task for _ in range(4)] == [Task.GATHER, Task.GATHER, Task.SEARCH, Task.SEARCH]


def test_it_leads_to_the_crown_to_its_wearer_and_with_it_to_the_ship():
    game = Round(340)
    site = game.spawn_at(game.ship, 50)
    game.stand(site, 20)
    game.expedition.crown = Crown(CrownPhase.LYING, tuple(site.position), worth=250)
    assert game.told().text == "Take the crown, 20 m away"
    game.expedition.crown = Crown(CrownPhase.CARRIED, carrier=1, worth=250)
    game.scene.pins = rows(PosedPin, {"slot": 1, "team": 2, "marked": True, "place": site.position})
    assert game.told(1).text == "Take the crown from Hatter, 20 m away"
    game.expedition.crown = Crown(CrownPhase.CARRIED, carrier=0, worth=250)
    game.scene.pins = game.scene.pins[:0]
    assert game.told(19).text.startswith("Carry the crown to the ship")


def test_it_hunts_only_enemies_whom_the_map_shows_and_not_for_a_bounty_that_was_just_paid():
    game = Round(70)
    game.scene.characters = game.film.characters((0, 0), (0, 12))
    game.scene.characters["net_state"]["cargo"][1] = 190  # too little to be marked
    assert game.told().task == Task.SEARCH
    game.expedition.wanted = 1
    assert game.told(2).text == "Hunt Hatter for the bounty, 12 m away"
    players = game.scene.players
    game.scene.players = players | {1: replace(players[1], team=1)}
    assert game.told(2).task == Task.SEARCH
    game.scene.players = {0: replace(players[0], kills=6), 1: replace(players[1], deaths=3)}
    assert game.told(2).task == Task.SEARCH


def test_danger_outranks_every_gain():
    game = Round(330)  # halfway from 283 m of safe ground to 30 m
    edge, game.expedition.cargo = (math.pi * 90 + 30) / 2, 500
    assert past_edge(game.expedition, game.stand(game.ship, edge + 11.5)) == pytest.approx(11.5, abs=0.05)
    assert game.told()[:3] == ("Run! Safe ground is 12 m away", vec(game.ship.position), Tone.URGENT)
    game.stand(game.ship, edge - 8)
    assert game.told().text.startswith("The collapse is close! ")
    game.expedition.meteors = [Meteor(game.stand(game.ship, 20), 1.0)]
    assert game.told().text.startswith("Meteor!")


def test_a_rich_crystal_tempts_only_while_there_is_time_to_board():
    game = Round(365)
    site = game.spawn_at(game.ship, 42)
    lay(game.expedition, site.position, 30, Loot.RICH)
    game.stand(site, 8)
    assert game.told().text == "Take the rich crystal, 8 m away"
    assert game.told(35).text.startswith("Board the ship")
    game.stand(game.ship, 2)
    game.expedition.extraction = 0.5
    assert game.told()[:3] == ("Stay in the circle to board", vec(game.ship.position), Tone.GOOD)
    game.expedition.aboard = True
    assert game.told().text.startswith("You are aboard")


def test_a_crew_is_sent_for_fuel_until_it_has_enough():
    game = Round(365)
    site = game.spawn_at(game.ship, 42)
    lay(game.expedition, site.position, 30, Loot.RICH)
    game.stand(site, 8)
    game.join_a_crew(Fuel(700, 1000))
    assert game.told().text == "300 fuel to go: take the rich crystal, 8 m away"
    game.expedition.pickups["value"], game.expedition.cargo = 0, 200
    assert game.told(1).text.startswith("Unload your cargo at the ship")
    game.expedition.cargo = 300
    assert game.told(1).text.startswith("Board the ship")


def test_nobody_is_told_to_shoot_without_a_gun():
    game = Round(70)
    game.scene.characters = game.film.characters((0, 0), (0, 8))
    game.scene.players[1] = replace(game.scene.players[1], team=1)
    game.scene.characters["net_state"]["pinned"][1] = PinPhase.AWAITING_HELP
    assert game.told().text == "Shoot the creature off Hatter, 8 m away"
    game.scene.tuning = load_omen("blades_only").tuning(game.scene.tuning)
    assert game.told(2).text == "Strike the creature off Hatter, 8 m away"


def test_the_ship_is_named_for_long_enough_to_read_when_nothing_else_is_left():
    game = Round(100)
    game.advisor, site = Advisor([crown]), game.spawn_at(game.ship, 50)
    game.scene.characters["root"][0] = site.position
    assert game.told().task == Task.BOARD
    game.expedition.crown = Crown(CrownPhase.FALLING, tuple(site.position), worth=250, lands=ticks(110))
    assert game.told(1).task == Task.BOARD
    assert game.told(3).text == "Wait here: the crown lands in 6 s"


def test_the_words_about_a_revival_do_not_flicker():
    game = Round(100)
    game.scene.hud.bleed_seconds, lines = 10.0, []
    for revival in (0.0, 0.1, 0.0, 0.1, 0.2, 0.0):
        game.scene.hud.revival = revival
        lines.append(game.told(0.3).text)
    assert lines == ["You are downed. Crawl to cover"] * 4 + ["Keep still: you are being revived"] * 2
