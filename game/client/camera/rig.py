"""Where the player looks from: over the shoulder, or from the ship once aboard or when the planet bursts."""

from game.client.camera.shoulder import Camera, CameraTarget, settings_for
from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Viewpoint
from game.client.travel.deck_camera import DeckCamera
from game.core.kernels import kernel
from game.core.scalars import mix
from game.core.vec import Vec3, vec
from game.planet.planet import Planet
from game.sim.character.hull import hull_at
from game.sim.character.state import Character
from game.tuning.camera import CameraSettings
from game.tuning.movement import Movement
from game.tuning.tuning import packed


class CameraRig:
    def __init__(self, planet: Planet, movement: Movement, settings: CameraSettings | None) -> None:
        self._planet, self._movement, self._settings = planet, packed(movement), settings
        self.camera = Camera(planet.collision, settings)
        self._last: Viewpoint | None = None  # over the shoulder
        self._deck_camera: DeckCamera | None = None

    @property
    def has_followed(self) -> bool:
        return self._last is not None

    def set_field_of_view(self, degrees: float) -> None:
        self.camera = Camera(self._planet.collision, settings_for(degrees, self._settings))

    def follow(self, early: Character, late: Character, t: float, feet: Vec3, look: Vec3, elapsed: float) -> Viewpoint:
        """The view from behind a character that is drawn at `feet`, the fraction `t` of the way between two states."""
        self._last = self.camera.follow(_target(early, late, t, feet, look, self._movement), elapsed)
        return self._last

    def from_the_ship(self, expedition: ExpeditionFrame, elapsed: float) -> Viewpoint:
        assert self._last is not None
        self._deck_camera = self._deck_camera or DeckCamera(self._last)
        return self._deck_camera.view(expedition, elapsed)


@kernel
def _target(early: Character, late: Character, t: float, feet: Vec3, look: Vec3, movement: Movement) -> CameraTarget:
    hull, old, new = movement.hull, early.posture, late.posture
    upright = mix(hull.stand_height, hull.crouch_height, mix(old.crouch, new.crouch, t))
    return CameraTarget(
        hull_at(vec(late.position), late.height, hull.radius).top,
        feet,
        look,
        mix(upright, hull.slide_height, mix(old.low, new.low, t)),
        mix(old.lean, new.lean, t) * movement.stance.lean_reach,
        mix(old.aiming, new.aiming, t),
    )
