"""The particles of tricks. A plain upgrade's are cream, and a pair's have the colour that pairs have on the HUD."""

from game.client.frame import Scene
from game.core.vec import Vec3, flat, length, unit, vec
from game.sim.expedition.inventory import perks_of
from game.sim.net_state import Trick, velocity_of
from game.sim.posed_character import PosedCharacter
from game.view.effects.instance_buffer import GLOW, Brush
from game.view.effects.particles import Particles, Spray
from game.view.hud.drawing.style import CREAM, GOLD, PAIR, SHIELD, brightened, faded
from game.view.render.throttle import Throttle
from game.view.tricks.watcher import TrickWatcher

_SPARK = Brush(tail=0.2, light=0.4)
_PUFF = Spray(6, 0.45, 0.16, scatter=3.5, thrust=1.5, growth=2.0, brush=Brush(softness=1.0))
_STREAKS = Spray(14, 0.45, 0.024, scatter=0.8, thrust=9.0, streak=0.14, spread=0.55, brush=_SPARK)
_CASINGS = Spray(14, 0.7, 0.055, scatter=4.0, thrust=3.0, fall=4.0, streak=0.02, spread=0.2, brush=_SPARK)
_RIBBON = Spray(2, 0.9, 0.13, scatter=0.6, growth=0.3, spread=0.45, brush=GLOW)
_BURST = Spray(32, 0.6, 0.035, scatter=16.0, thrust=4.0, fall=2.0, streak=0.05, brush=_SPARK)
_SUGAR = Spray(20, 0.9, 0.09, thrust=5.0, spread=0.8, growth=0.3, brush=GLOW)
_RING_WIDTH = 0.6
_PLAIN, _PAIRED = faded(CREAM, 0.8), brightened(PAIR, 1.5)


class TrickEffects:
    def __init__(self, particles: Particles) -> None:
        self._particles, self._watcher, self._throttle = particles, TrickWatcher(), Throttle(30)

    def draw(self, scene: Scene, now: float) -> None:
        for posed in self._watcher.performers(scene):
            self._show(scene, posed, now)
        if self._throttle.is_due(now):
            states = scene.characters["net_state"]
            for row in ((states["trick"] == Trick.KITE.value) & (states["gliding"] == 1)).nonzero()[0].tolist():
                feet = vec(scene.characters[row].root)
                self._particles.emit(_RIBBON, _PAIRED, feet + unit(feet) * 0.8, now)

    def _show(self, scene: Scene, posed: PosedCharacter, now: float) -> None:
        emit, wave, trick = self._particles.emit, self._particles.wave, posed.net_state.trick
        feet, velocity = vec(posed.root), velocity_of(posed.net_state)
        up = unit(feet)
        waist, way = feet + up, unit(velocity) if length(flat(velocity, up)) > 1.0 else up
        if trick == Trick.AIR_JUMP:
            emit(_PUFF, faded(CREAM, 0.5), feet, now, -up)
            wave(feet, up, 1.1, _PLAIN, now, 0.5)
        elif trick in (Trick.DASH, Trick.QUICK_CHANGE, Trick.SLINGSHOT):
            colour = _PLAIN if trick == Trick.DASH else _PAIRED
            emit(_STREAKS, colour, waist, now, way)
            wave(waist + way * 1.5, way, 1.8 if trick == Trick.SLINGSHOT else 1.1, colour, now, 0.4)
            if trick == Trick.QUICK_CHANGE:
                emit(_CASINGS, brightened(GOLD, 1.5), waist + way * 1.5, now, up)
        elif trick == Trick.STOMP:
            self._ring(feet, _radius_of(scene, posed, "stomp_radius"), 1, now)
        elif trick == Trick.ALARM:
            self._ring(feet, _radius_of(scene, posed, "alarm_radius"), 3, now)
        if trick in (Trick.SUGAR, Trick.ALARM):
            emit(_SUGAR, brightened(SHIELD, 1.6), feet + up * 0.6, now, up)

    def _ring(self, feet: Vec3, radius: float, rings: int, now: float) -> None:
        up = unit(feet)
        self._particles.emit(_BURST, _PAIRED, feet + up * 0.2, now, up)
        hole = 1.0 - _RING_WIDTH / max(radius, 2.0 * _RING_WIDTH)  # a wide band would blind the camera that it passes
        for number in range(rings):
            self._particles.wave(feet + up * 0.3, up, radius, _PAIRED, now, 0.5 + 0.3 * number, hole)


def _radius_of(scene: Scene, posed: PosedCharacter, perk: str) -> float:
    player, expedition = scene.players.get(int(posed.slot)), scene.expedition
    return perks_of(player.upgrades, expedition.rules.catalogue).get(perk, 0.0) if player and expedition else 0.0
