"""Compiles or loads the view's kernels, and builds its meshes. It draws nothing, so another thread may call it."""

from contextlib import suppress

import numpy as np

from game.client.frame import PosedPin, Tracer
from game.core.errors import Failure
from game.core.kernels import new_row, new_table
from game.core.vec import ZERO
from game.planet.biome import biome_names, load_biome, music_names
from game.sim.birds.sample import PosedBird
from game.sim.combat.orbit import lane_point
from game.sim.events import Event
from game.sim.expedition.pickups import Pickup
from game.sim.expedition.planet_names import name_parts
from game.sim.posed_character import PosedCharacter
from game.tuning.loading import load_tuning
from game.tuning.tuning import packed
from game.tuning.weapons import WeaponTable
from game.view.audio.foley import Change, LastHeard, list_audible
from game.view.audio.sound_defs import load_score
from game.view.boss.lanes import draw_lane
from game.view.boss.model import boss_mesh
from game.view.characters.birds import draw_bird_marks, write_birds
from game.view.characters.outfits import strips_of_cast
from game.view.characters.packing import Packing
from game.view.characters.renderer import geoms_of
from game.view.characters.worn import HEADROOM
from game.view.croquet.effects import ShownBall, draw_balls
from game.view.effects.attachments import Blob, draw_accessories, draw_attachments, draw_far_beacons
from game.view.effects.instance_buffer import InstanceBuffer
from game.view.effects.leaps import draw_stars_and_tails, draw_trail
from game.view.effects.rings import SEGMENTS, draw_ring
from game.view.effects.telegraphs import draw_telegraph
from game.view.effects.tracers import Firing, draw_shots, note_firings
from game.view.effects.zones import draw_claim
from game.view.elites.renderer import DOME, draw_elites
from game.view.expedition import models
from game.view.expedition.loot import Flight, draw_flights, draw_pickups
from game.view.hud.drawing.style import WHITE
from game.view.hud.sight.tags import NameTag, place_tags
from game.view.prizes.model import crown_mesh
from game.view.prizes.renderer import draw_beam, draw_wanted
from game.view.render.palette import TEAM_COLOURS
from game.view.travel.crew import no_ground
from game.view.travel.crew_pose import pose_crew
from game.view.travel.models import cake, flotsam, lifeboat, ship


def warm_up() -> None:
    buffer, weapon_table = new_row(InstanceBuffer), new_row(WeaponTable)
    nobody, firings = new_table(PosedCharacter, 0), new_table(Firing, 1)
    someone, collision = new_row(PosedCharacter), no_ground()
    pose_crew(nobody, ZERO, ZERO, packed(load_tuning()), collision)
    Packing().pack(nobody, 1.0, nobody, 0.0, weapon_table)
    draw_attachments(buffer, buffer, nobody, weapon_table, TEAM_COLOURS, collision, ZERO, new_table(Blob, 0))
    note_firings(firings, 0, new_table(Event, 0), nobody, 0.0)
    draw_shots(buffer, buffer, buffer, buffer, firings, new_table(Tracer, 0), nobody, TEAM_COLOURS, 0.0)
    draw_pickups(buffer, buffer, new_table(Pickup, 0), 1.0, 0.0, ZERO)
    draw_far_beacons(buffer, buffer, new_table(PosedPin, 0), 0.0)
    draw_ring(buffer, collision, np.zeros(SEGMENTS), ZERO, 0.0, WHITE, 0.0)
    draw_balls(buffer, new_table(ShownBall, 0), new_table(Tracer, 0), TEAM_COLOURS)
    lane_point(collision, ZERO, ZERO, 0.0)
    draw_trail(buffer, collision, ZERO, ZERO, WHITE)
    draw_stars_and_tails(buffer, nobody, 0, 0.0)
    draw_telegraph(buffer, buffer, someone, weapon_table, ZERO, ZERO, 0.0, 1.0)
    elites, builds = packed(load_tuning().elites), np.zeros((1, 3))
    draw_elites(buffer, buffer, buffer, buffer, buffer, nobody, elites, builds, DOME, collision, ZERO, 0.0, 0.0)
    draw_beam(buffer, ZERO, ZERO, 0.0)
    draw_wanted(buffer, ZERO, 0.0)
    draw_claim(buffer, buffer, ZERO, 0.0, WHITE, 0.0)
    write_birds(buffer, new_table(PosedBird, 0), ZERO, 0.0, 0.0, np.zeros(1), 0.0)
    draw_bird_marks(buffer, buffer, new_table(PosedBird, 0), ZERO, 0.0, 0.0)
    draw_flights(buffer, buffer, new_table(Flight, 0), nobody, 0.0)
    crust = collision, np.zeros(1, np.int64), 1.0
    draw_lane(buffer, buffer, crust, ZERO, ZERO, 0.0, 0.0, ZERO, WHITE, 0.0)
    draw_accessories(buffer, buffer, buffer, buffer, buffer, nobody, TEAM_COLOURS, HEADROOM, 0.0, True, 0.0)
    list_audible(new_table(Change, 1), new_table(LastHeard, 1), nobody, ZERO, 0.0, 0, 0)
    place_tags(new_table(NameTag, 1), nobody, np.zeros(0, np.int64), HEADROOM, ZERO, 1.0, *[(0.0, 0.0, 0.0, 0.0)] * 3)

    geoms_of(load_tuning()), strips_of_cast(False), strips_of_cast(True)
    models.balloon(), boss_mesh(), crown_mesh()
    ship(), lifeboat(), cake(), flotsam(), name_parts()
    for biome in biome_names():  # the star map shows them all at once
        with suppress(Failure):  # a mistake in one matters only if a game leads there
            load_biome(biome)
    for music in music_names():
        with suppress(Failure):
            load_score(music)
