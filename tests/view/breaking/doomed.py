"""A hand-made scene on a planet that has its real schedule of breaks. Nothing here opens a window."""

import math

import numpy as np

from game.client.frame import Viewpoint
from game.core.vec import X_AXIS, length, tangent, unit, vec
from game.planet.breaking.breaks import break_pieces, intact, of_kind
from game.planet.breaking.pieces import PieceKind
from game.sim.expedition.collapse import schedule_breaks
from game.sim.limits import TICK, ticks
from tests.view.frames import Set


class Doomed(Set):
    def __init__(self):
        super().__init__()
        self.scene.planet = self.planet = intact(self.scene.planet)
        self.pieces, self.expedition = self.planet.pieces, self.embark(0)
        ship = self.expedition.extraction_points.ship
        schedule_breaks(self.planet, self.expedition.timeline, ship.position)
        self.ship, self.side = unit(vec(ship.position)), vec(ship.heading)
        self.scene.characters = self.characters((0, 0))

    def wind(self, seconds, burst=None):
        self.expedition.tick = self.scene.planet_tick = seconds / TICK
        self.expedition.burst, self.planet.collision.present[0].tick = burst, ticks(seconds)

    def goes(self, piece):
        """In seconds."""
        return self.planet.collision.states["goes"][piece] * TICK

    def middle_of(self, piece):
        return vec(self.pieces["centre"][piece].tolist())

    def plate_at(self, metres):
        """One that only the collapse takes, so far from the ship."""
        angle, plates = metres / self.planet.radius, of_kind(self.planet, PieceKind.PLATE)
        plates = plates[(self.pieces["quake"][plates] == 0) & (self.pieces["radius"][plates] > 8.0)]
        return plates[
            np.argmax(self.pieces["centre"][plates] @ (self.ship * math.cos(angle) + self.side * math.sin(angle)))
        ]

    def chasm(self):
        """Its largest plate."""
        plates = of_kind(self.planet, PieceKind.PLATE)
        return plates[np.argmax(self.pieces["radius"][plates] * (self.pieces["quake"][plates] == 1))]

    def toppler(self):
        """A prop that topples in the first quake: standing, and fallen."""
        fallen = of_kind(self.planet, PieceKind.FALLEN)[0]
        return self.pieces["replaces"][fallen], fallen

    def shoot_cover(self, seconds):
        """Have a large piece of light cover crumble then."""
        light = (self.pieces["kind"] == PieceKind.PROP) & (self.pieces["toughness"] > 0.0)
        cover = np.argmax(self.pieces["radius"] * light)
        break_pieces(self.planet, cover, ticks(seconds))
        return cover

    def stand(self, feet):
        up = unit(feet)
        self.scene.characters["root"][0] = feet
        self.scene.viewpoint = Viewpoint(feet + up * 1.7, tangent(X_AXIS, up), up, 90.0, 1.0)

    def look_down_on(self, place, height):
        up = unit(place)
        self.scene.viewpoint = Viewpoint(up * (length(place) + height), -up, tangent(X_AXIS, up), 90.0, 1.0)
