"""The automatic director: whom to show, from where, and when to cut."""

import math
from typing import NamedTuple

from game.client.camera.shoulder import SAFE_RADIUS
from game.client.frame import Scene, Viewpoint
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_arm import CameraArm, Framing, pivot_of
from game.client.spectator.composition import Composition
from game.client.spectator.gimbal import Gimbal
from game.client.spectator.interest import InterestScores, Story
from game.client.spectator.smoothing import Lags
from game.client.spectator.subject import Subject
from game.core.vec import Vec3, length, lerp, unit
from game.planet.bvh import CollisionWorld
from game.planet.traces import sweep_ball
from game.sim.character.pockets import same_side
from game.tuning.watching import WatchSettings


class Feature(NamedTuple):
    """What a replay knows is about to happen."""

    subject: int | None  # None for the player who is nearest to the other
    other: int | None  # the slot to frame with them, which may be BOSS


class Take:
    """One shot, from cut to cut. If its subject vanishes it stays on the place."""

    def __init__(
        self, collision: CollisionWorld, settings: WatchSettings, subject: Subject, other: Vec3 | None, fov: float
    ) -> None:
        self.subject, self.seconds, self.lost = subject, 0.0, False
        self._collision, self._settings = collision, settings
        self._gimbal = Gimbal(unit(subject.feet), subject.gaze)
        composition = self._compose(other, fov)
        self._yaw, self._pitch = composition.best(self._line(other), None)
        self._framing: Framing = composition.framing(self._yaw, self._pitch)
        self._arm = CameraArm(collision, settings.crane, subject, self._gimbal, self._framing)

    def review(self, other: Vec3 | None, fov: float) -> None:
        """Move to a better angle if this one has gone bad."""
        composition = self._compose(other, fov)
        if not composition.is_good(self._yaw, self._pitch):
            self._yaw, self._pitch = composition.best(self._line(other), (self._yaw, self._pitch))
        self._framing = composition.framing(self._yaw, self._pitch)

    def view(self, subject: Subject | None, fov: float, lags: Lags, elapsed: float) -> Viewpoint:
        self.seconds += elapsed
        self.lost |= subject is None or subject.generation != self.subject.generation
        self.lost |= subject is not None and not same_side(subject.feet, self.subject.feet)
        if subject and not self.lost:
            self.subject = subject
        ease = self._settings.shooting.ease_seconds
        eased = Lags(lags.position, lags.rotation + ease, lags.zoom + ease)
        return self._arm.view(self.subject, self._framing._replace(fov=fov), eased, elapsed)

    def _compose(self, other: Vec3 | None, fov: float) -> Composition:
        pivot = pivot_of(self.subject, self._settings.crane)
        lead = self.subject.velocity * self._settings.shooting.foresight_seconds
        soon = lerp(pivot, pivot + lead, sweep_ball(self._collision, pivot, pivot + lead, SAFE_RADIUS).fraction)
        return Composition(self._collision, self._settings.shooting, self._gimbal, pivot, soon, other, fov)

    def _line(self, other: Vec3 | None) -> Vec3:
        return other - self.subject.feet if other else self.subject.gaze


class CameraDirector:
    def __init__(self, world: RemoteWorld, settings: WatchSettings, interest: InterestScores) -> None:
        self.take: Take | None = None  # None until there is someone to show
        self.feature: Feature | None = None
        self._world, self._settings, self._interest = world, settings, interest
        self._since_review = math.inf

    def start_over(self) -> None:
        self.take, self._since_review = None, math.inf

    def view(self, scene: Scene, roster: list[int], fov: float, lags: Lags, elapsed: float) -> Viewpoint | None:
        self._since_review += elapsed
        if self._since_review >= self._settings.cutting.review_seconds:
            self._since_review = 0.0
            self._review(scene, roster, fov)
        if self.take is None:
            return None
        slot = self.take.subject.slot
        return self.take.view(self._world.subject(slot) if slot in roster else None, fov, lags, elapsed)

    def _review(self, scene: Scene, roster: list[int], fov: float) -> None:
        take, interest = self.take, self._interest
        stories = interest.stories(scene, roster)
        if self.feature and self._show_feature(self.feature, scene, roster, stories, fov):
            return
        if take is None or take.seconds >= self._settings.cutting.hold_seconds:
            story = self._next_story(stories)
            if story and (subject := self._world.subject(story.subject)):
                other = interest.counterpart(scene, subject.slot, subject.feet, stories)
                self.take = Take(scene.planet.collision, self._settings, subject, other, fov)
                return
            if take and take.lost and not stories:
                self.take = None
        if take and not take.lost:
            take.review(interest.counterpart(scene, take.subject.slot, take.subject.feet, stories), fov)

    def _show_feature(
        self, feature: Feature, scene: Scene, roster: list[int], stories: list[Story], fov: float
    ) -> bool:
        """False if neither of the two is a player who is there."""
        take, (slot, other) = self.take, feature
        if slot is None and take and not take.lost:
            slot = take.subject.slot
        elif slot is None and (boss := scene.boss):
            players = filter(None, map(self._world.subject, roster))
            slot = min(((length(each.feet - boss.centre), each.slot) for each in players), default=(0.0, None))[1]
        if slot not in roster:
            slot, other = other, None
        subject = self._world.subject(slot) if slot is not None and slot in roster else None
        if subject is None:
            return take is not None and take.subject.slot == feature.subject  # they have boarded, or fallen
        place = self._interest.counterpart(scene, subject.slot, subject.feet, stories, other)
        if take and not take.lost and take.subject.slot == slot:
            take.review(place, fov)
        else:
            self.take = Take(scene.planet.collision, self._settings, subject, place, fov)
        return True

    def _next_story(self, stories: list[Story]) -> Story | None:
        """The story to cut to, or None to stay with the current one."""
        take, cutting = self.take, self._settings.cutting
        slot = take.subject.slot if take and not take.lost else None
        current = next((story for story in stories if story.subject == slot), None)
        others = [story for story in stories if story is not current]
        best = max(others, key=lambda story: (story.urgent, story.interest), default=None)
        if take is None or best is None:
            return best
        if not (current and current.urgent) and not take.lost and self._interest.just_fought(take.subject.slot):
            return None  # let the last blow be seen
        if current is None:
            return best
        if best.urgent != current.urgent:
            return best if best.urgent else None
        if take.seconds >= cutting.longest_seconds and not current.urgent:
            return best
        return best if best.interest > current.interest * cutting.better_by + cutting.least_gain else None
