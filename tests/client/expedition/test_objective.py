"""The one line that says what to do now."""

import math

import pytest

from game.client.expedition.frame import Meteor
from game.client.expedition.objective import Tone, marked, objective, open_checkpoints, past_edge, report_zones
from game.core.vec import X_AXIS, tangent, unit, vec
from game.protocol.expedition import InventoryUpdate, SaveStatus
from game.sim.expedition.inventory import Inventory
from game.sim.net_state import MoveMode
from game.sim.rules.zone_state import FULL_PROGRESS
from tests.view.expedition_frames import lay
from tests.view.frames import Set


def objective_of(film):
    return objective(film.scene, report_zones(film.scene))


def stand(film, site, metres):
    """So far over the surface from a site."""
    up, angle = unit(vec(site.position)), metres / film.scene.planet.radius
    place = (up * math.cos(angle) + tangent(X_AXIS, up) * math.sin(angle)) * film.scene.planet.radius
    film.scene.characters["root"][0] = place
    return place


def test_it_follows_the_zones():
    film = Set()
    film.embark(90)
    zones = film.scene.zones
    zones["dormant"][2] = 1
    stand(film, film.scene.planet.zones[1], 30)
    assert objective_of(film).text == "Take zone B, 30 m away"
    film.scene.hud.zone = 1
    assert objective_of(film).text == "Stay in the ring to take zone B"
    zones["contested"][1] = 1
    assert objective_of(film).text == "Zone B is contested: drive them out"
    zones["contested"][1], zones["owner"][1] = 0, 1
    assert objective_of(film).text.startswith("Take zone A")
    zones["claimant"][1], zones["progress"][1] = 2, FULL_PROGRESS // 3
    assert objective_of(film).text == "Defend zone B, 30 m away"


def test_it_says_when_a_zone_has_guards():
    film = Set()
    film.embark(90)
    zones = film.scene.zones
    stand(film, film.scene.planet.zones[1], 30)
    zones["guards"][1] = 3
    assert objective_of(film).text == "Take zone B from 3 guards, 30 m away"
    film.scene.hud.zone, zones["contested"][1], zones["guards"][1] = 1, 1, 1
    assert objective_of(film).text == "Zone B is guarded: defeat 1 guard in the ring"


def test_a_dormant_zone_is_never_the_objective_and_the_others_keep_their_letters():
    film = Set()
    film.embark(150)
    film.scene.zones["dormant"] = 1, 1, 1, 0, 1
    assert objective_of(film).text.startswith("Take zone D")
    assert objective_of(film).place == pytest.approx(film.scene.planet.zones["position"][3])


def test_crystals_come_first_on_landing_and_last_when_no_zone_is_left():
    film = Set()
    expedition = film.embark(10)
    here = stand(film, film.scene.planet.zones[0], 40)
    lay(expedition, stand(film, film.scene.planet.zones[0], 52))
    film.scene.characters["root"][0] = here
    assert objective_of(film).text == "Gather crystals, 12 m away"
    expedition.cargo = 10
    assert objective_of(film).text.startswith("Take zone")
    film.scene.zones["owner"] = 1
    assert objective_of(film).text == "Gather crystals, 12 m away"
    expedition.pickups["value"] = 0
    assert objective_of(film).text.startswith("Hunt")


@pytest.mark.parametrize(
    ("seconds", "cargo", "unsaved", "start"),
    [
        (59, 300, True, "Take zone"),  # the checkpoints are not open yet
        (61, 90, False, "Take zone"),
        (61, 100, False, "Bank 100 cargo at the checkpoint, 9 m away"),
        (61, 0, True, "Save your upgrade at the checkpoint, 9 m away"),
        (320, 10, False, "Bank 10 cargo"),  # they are about to close
    ],
)
def test_it_sends_the_player_to_bank_what_is_worth_it(seconds, cargo, unsaved, start):
    film = Set()
    expedition = film.embark(seconds)
    expedition.extraction_points.checkpoints[1] = expedition.extraction_points.ship  # which the collapse spares
    stand(film, expedition.extraction_points.checkpoints[1], 9)
    expedition.cargo = cargo
    expedition.inventory_update = InventoryUpdate(Inventory(tiers={"dash": 1} if unsaved else {}), SaveStatus.SAVED)
    assert objective_of(film).text.startswith(start)


def test_danger_outranks_everything_and_leads_to_the_ship():
    film = Set()
    expedition = film.embark(330)  # halfway from 283 m of safe ground to 30 m
    edge, ship = (math.pi * 90 + 30) / 2, expedition.extraction_points.ship
    expedition.cargo, film.scene.hud.zone = 500, 0
    assert past_edge(expedition, stand(film, ship, edge + 11.5)) == pytest.approx(11.5, abs=0.05)
    assert objective_of(film) == ("Run! Safe ground is 12 m away", vec(ship.position), Tone.URGENT)
    stand(film, ship, edge - 10)
    assert objective_of(film).text.startswith("The collapse is close")
    expedition.meteors = [Meteor(stand(film, ship, 20), 1.0)]
    assert objective_of(film).text.startswith("Meteor!")
    stand(film, ship, 26)
    assert objective_of(film).text == "Stay in the ring to take zone A"


def test_no_ground_is_burning_before_the_collapse_and_no_checkpoint_is_open_inside_it():
    film = Set()
    expedition = film.embark(239)
    far_side = -vec(expedition.extraction_points.ship.position)
    expedition.extraction_points.checkpoints["position"][0] = far_side
    assert past_edge(expedition, far_side) < -1000
    assert len(open_checkpoints(expedition)) == 2
    expedition.tick += 600
    assert len(open_checkpoints(expedition)) == 1


def test_the_last_minute_is_about_the_ship():
    film = Set()
    expedition = film.embark(365)
    stand(film, expedition.extraction_points.ship, 25)
    assert objective_of(film).text == "Board the ship, 25 m away"
    expedition.extraction = 0.5
    assert objective_of(film).text == "Stay in the circle to board"
    expedition.aboard = True
    assert objective_of(film).text.startswith("You are aboard")


def test_the_living_are_marked_from_200_cargo():
    film = Set()
    film.embark(90)
    film.scene.characters = film.characters((0, 0), (1, 1), (2, 2))
    net_states = film.scene.characters["net_state"]
    net_states["cargo"], net_states["mode"][2] = (199, 200, 200), MoveMode.DEAD
    assert marked(film.scene).tolist() == [False, True, False]
