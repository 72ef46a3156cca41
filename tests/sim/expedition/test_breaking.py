"""Cover that is shot away, props that topple on people, and what else follows from a break."""

import numpy as np
import pytest

from game.core.vec import length, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, of_kind, plates_under
from game.planet.breaking.damage import blast_pieces
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER
from game.planet.catalogue import catalogue_of
from game.sim.birds.flocks import add_flock
from game.sim.command import Button, point
from game.sim.events import EventKind
from game.sim.expedition.cover import smash
from game.sim.expedition.crystals import lay
from game.sim.expedition.departure import leave_by
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import place_character
from tests.support.drills.terrain_course import free_ground
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.drills.terrain_roaming import lying_on
from tests.support.expeditions import Trip, unaccounted


@pytest.fixture
def trip():
    return Trip(crystals=False)


def placed(trip, name):
    planet = trip.world.planet
    return planet.placements[np.array(catalogue_of("meadow").names)[planet.placements["model"]] == name]


def facing(trip, name):
    """A player who holds the trigger 4 m in front of such a prop, and its piece."""
    for prop in placed(trip, name):
        if ground := free_ground(trip.world.planet, vec(prop.position - prop.heading * 4.0)):
            me, command = trip.add(0), trip.world.commands[0]
            place_character(trip.world, 0, ground, tangent(vec(prop.heading), unit(ground)))
            point(command, vec(prop.heading), vec(prop.position) + unit(ground) * 0.8)
            command.generation, command.buttons = me.generation, Button.AIM | Button.FIRE
            return trip.world.planet.collision.states[prop.piece]
    raise AssertionError(name)


def test_sustained_fire_cracks_cards_and_they_go_no_sooner_than_the_rewind_reaches(trip):
    state = facing(trip, "cards")
    scheduled = state.goes
    while state.goes == scheduled:
        trip.run(1 / 60)
        assert trip.world.tick < 600
    assert len(trip.of_kind(EventKind.IMPACT)) >= 5
    assert ticks(1.0) <= state.goes - trip.world.tick <= ticks(1.25)


def test_fire_does_not_break_a_rock(trip):
    state = facing(trip, "rock")
    scheduled = state.goes
    trip.run(8.0)
    assert (len(trip.of_kind(EventKind.IMPACT)) > 15, state.goes) == (True, scheduled)


def test_a_blast_damages_each_piece_in_its_reach_once(trip):
    collision, prop = trip.world.planet.collision, placed(trip, "cards")[0]
    state, above = collision.states[prop.piece], unit(vec(prop.position))
    blast_pieces(collision, vec(prop.position) + above * 30.0, 4.5, 30.0)
    assert state.health == 80.0
    blast_pieces(collision, vec(prop.position) + above, 4.5, 30.0)
    assert state.health == 50.0


def test_a_meteor_smashes_a_rock_and_topples_a_tall_prop(trip):
    planet, rules = trip.world.planet, trip.expedition.rules.expedition.cover
    rock, fallen = placed(trip, "rock")[0], of_kind(planet, PieceKind.FALLEN)[0]
    for place in (rock.position, planet.pieces[fallen].centre):
        smash(trip.world, rules, vec(place), 5.0, 120)
    assert (planet.collision.states[rock.piece].goes, planet.collision.states[fallen].appears) == (120, 120)


def test_a_prop_that_topples_on_players_and_birds_pushes_them_out(trip):
    world, planet = trip.world, trip.world.planet
    rows = planet.pieces[of_kind(planet, PieceKind.FALLEN)[:12]]
    grounds = [ground for row in rows for t in (0.15, 0.5, 0.9) if (ground := free_ground(planet, lying_on(row, t)))]
    for slot, ground in enumerate(grounds):
        trip.add(slot)
        place_character(world, slot, ground, tangent(vec(rows[0].axis), unit(ground)))
    for ground in grounds[-4:]:
        add_flock(world, ground, tangent(vec(rows[0].axis), unit(ground)))
    break_pieces(planet, rows["replaces"], 15)
    trip.run(14 / 60)
    referee = BreakingReferee(planet)
    referee.show(planet, 15)

    def inside():
        return sum(referee.hull_inside(vec(me.position), me.height) for me in world.characters[world.active_slots])

    assert inside() >= 8
    trip.run(1 / 60)
    assert (inside(), any(referee.buried(vec(flock.centre)) for flock in world.flocks)) == (0, False)


def test_the_cable_lets_go_in_the_tick_that_its_anchor_goes(trip):
    planet, me = trip.world.planet, trip.add(0)
    rock = next(
        piece for piece in of_kind(planet, PieceKind.FLOATING) if free_ground(planet, vec(planet.pieces[piece].centre))
    )
    centre, command = vec(planet.pieces[rock].centre), trip.world.commands[0]
    heading = tangent(vec(planet.spawns[0].heading), unit(centre))
    place_character(trip.world, 0, free_ground(planet, centre), heading)
    point(command, heading, centre + unit(centre))
    command.generation = me.generation
    trip.run(0.1)
    command.presses.cable += 1
    break_pieces(planet, rock, 60)
    trip.run(0.9 - 1 / 60)
    assert me.cable.attached
    trip.run(1 / 60)
    assert not me.cable.attached


def test_crystals_fall_with_their_plate_and_nobody_spawns_on_one_that_is_about_to_go(trip):
    world, expedition, planet = trip.world, trip.expedition, trip.world.planet
    site = planet.spawns[0]
    expedition.ledger.created += 10
    lay(world, expedition, vec(site.position), 10, Loot.CRYSTAL)
    break_pieces(planet, plates_under(planet, site.position[np.newaxis]), 30)
    assert site.position.tolist() not in world.mode.spawn_sites(world)["position"].tolist()
    trip.run(29 / 60)
    assert expedition.ledger.destroyed == 0
    trip.run(1 / 60)
    assert (expedition.ledger.destroyed, unaccounted(world)) == (10, 0)


def test_a_flock_keeps_its_height_where_the_ground_has_gone(trip):
    world, site = trip.world, trip.world.planet.spawns[0]
    add_flock(world, vec(site.position), vec(site.heading))
    break_pieces(world.planet, of_kind(world.planet, PieceKind.PLATE), 15)
    trip.run(8.0)
    assert length(vec(world.flocks[0].centre)) > length(vec(site.position))


def test_a_quake_tosses_those_on_the_ground_and_warns_before_its_chasms_open(trip):
    me, planet = trip.add(0, trip.expedition.extraction_points.ship), trip.world.planet
    trip.skip_to(RoundPhase.TREMORS, -0.5)
    trip.run(0.5)
    assert me.mode == MoveMode.GROUND
    trip.run(1 / 60)
    assert (me.mode, len(trip.of_kind(EventKind.QUAKE))) == (MoveMode.AIR, 1)
    assert ticks(3.0) <= planet.collision.states["goes"].min() - trip.world.tick <= ticks(3.25) < FOREVER


def test_an_early_departure_leaves_the_same_island_and_moves_no_break_before_it(trip):
    goes = trip.world.planet.collision.states["goes"]
    trip.skip_to(RoundPhase.ESCAPE, 5.0)
    departure, planned = trip.world.tick + 45, goes.copy()
    leave_by(trip.world, departure)
    assert np.array_equal(goes <= departure + ticks(1.25), planned < FOREVER)
    assert goes[goes != planned].min() >= trip.world.tick + ticks(1.0)
