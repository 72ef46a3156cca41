"""A ball whistles up into orbit, whistles down over its lane before it lands, and rumbles as it passes."""

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.sim.combat.orbit import lane_seconds
from game.view.audio.mixer import Mixer
from game.view.croquet.balls import balls_in

_JUST_LEFT = 0.25  # seconds. A ball that is first seen later than this has come over the horizon


class CroquetSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._warned: dict[tuple[int, int], bool] = {}  # by ball, of those that were in orbit in the last frame

    def follow(self, scene: Scene) -> None:
        mixer, earlier, self._warned = self._mixer, self._warned, {}
        for ball in balls_in(scene):
            if ball.key not in earlier and ball.age < lane_seconds(ball.spec) + _JUST_LEFT:
                mixer.play("croquet_leap", None if ball.is_own else ball.position)
            self._warned[ball.key] = ball.is_warning
            source = hash(ball.key)
            if ball.is_warning and not earlier.get(ball.key) and ball.is_own:
                mixer.play("croquet_due")
            if ball.is_warning and ball.lands_in > 0.0 and ball.can_hurt:  # a loop, for whoever steps in late
                near = 1.0 - ball.lands_in / ball.spec.orbit.warning_seconds
                place = ball.nearest_of_lane(whereabouts(scene))
                mixer.hold("croquet_warning", source, place, 0.5 + 0.5 * near, 7.0 - 14.0 * near)
            elif ball.lands_in <= 0.0:
                is_past = ball.ahead_of_muzzle(ball.position) > ball.ahead_of_muzzle(whereabouts(scene))
                mixer.hold("croquet_roll", source, ball.position, semitones=-2.5 if is_past else 2.5)
