"""Effects and overlays in the world, judged by their pixels against a pinhole camera."""

import numpy as np
import pytest

from game.client.frame import Tracer
from game.core.vec import dot, vec
from game.planet.planet import Surface
from game.protocol.messages import Outcome
from game.sim.events import EventKind
from game.sim.net_state import POSITION_STEPS, Action
from game.sim.rules.zone_state import FULL_PROGRESS
from game.tuning.skeleton import Part
from game.tuning.weapons import WeaponModel
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.input.mapper import Panels
from game.view.overlays.audit import AuditOverlay
from tests.support.screen import pixels
from tests.support.tables import rows
from tests.view.frames import Set, hide_hud, picture_on

WIDTH, HEIGHT = 640, 360
FOCAL_PIXELS = WIDTH / 2  # at 90 degrees


class Studio(Set):
    """The set without its HUD and its scenery, which would hide things."""

    def __init__(self, context, seconds=None):
        super().__init__()
        if seconds is not None:
            self.embark(seconds)
        self.context, self.picture, self.zones = context, picture_on(context), self.scene.zones
        self.scene.zones = self.zones[:0]
        hide_hud(context)
        self.empty = self.shoot(0.0)

    def shoot(self, now):
        self.picture.show(self.frame, Panels(), now)
        self.happen()
        self.context.scene.find("characters").hide()
        self.context.glow.find("**/motes").hide()
        self.context.static_geometry.root.hide()
        self.context.inputs.set_float("seconds", 0.0)  # so that the stars do not twinkle
        return pixels(self.context)

    def changes(self, now):
        return np.abs(self.shoot(now) - self.empty).max(axis=2) > 25

    def pixel_of(self, point):
        """Its row and column."""
        offset = point - self.scene.viewpoint.position
        scale = FOCAL_PIXELS / dot(offset, self.forward)
        return int(HEIGHT / 2 - dot(offset, self.up) * scale), int(WIDTH / 2 + dot(offset, self.right) * scale)


@pytest.fixture
def studio(context):
    return Studio(context)


def test_each_event_shows_where_it_happened_and_then_is_gone(studio):
    place = studio.at(-1.5, 2, 1)
    events = [{"kind": EventKind.IMPACT, "surface": surface} for surface in Surface]
    events += [{"kind": kind} for kind in (EventKind.HIT, EventKind.KILL, EventKind.SPAWN)]
    events += [{"kind": EventKind.SHOT}, {"kind": EventKind.BLAST, "radius": 4.5}]
    for index, event in enumerate(events):
        now = 10.0 * index
        studio.happen(event | {"actor": 9, "target": 1, "position": place, "direction": studio.up})
        studio.shoot(now)
        changed = studio.changes(now + 0.05)
        assert changed.sum() > 30, event
        assert np.abs(np.median(np.argwhere(changed), axis=0) - studio.pixel_of(place)).max() < 58, event  # a metre
        assert not studio.changes(now + 6.0).any(), event


def test_a_tracer_does_not_reach_back_past_its_muzzle(studio):
    muzzle, head = studio.at(-1, 3, 2), studio.at(1, 3, 2)
    studio.scene.tracers = rows(Tracer, {"position": head, "velocity": head - muzzle, "flown": 2.0, "team": 1})
    columns = np.flatnonzero(studio.changes(0.0).any(axis=0))
    assert columns.max() == pytest.approx(studio.pixel_of(head)[1], abs=5)
    assert 0 <= columns.min() - studio.pixel_of(muzzle)[1] < 30


def test_the_cone_is_drawn_as_wide_as_it_hits(studio):
    front = studio.scene.viewpoint.position + studio.forward * 12.0 + studio.right * 6.0
    wave = {"position": front, "velocity": studio.right * 110.0, "flown": 22.0, "age": 0.2, "team": 1}
    wave |= {"growth": 8.0, "lifetime": 0.3}
    studio.scene.tracers = rows(Tracer, wave)
    height = np.ptp(np.flatnonzero(studio.changes(0.0).any(axis=1)))
    assert height == pytest.approx(2 * 8.0 * 0.2 * FOCAL_PIXELS / 12.0, rel=0.06)


def test_a_teapot_tumbles(studio):
    studio.scene.tracers = rows(
        Tracer, {"position": studio.at(0, 0, 2), "velocity": studio.right, "model": WeaponModel.TEAPOT}
    )
    upright = studio.changes(0.0)
    studio.scene.tracers["age"] = 0.17
    assert upright[studio.pixel_of(studio.at(0, 0, 2))]
    assert (studio.changes(0.0) != upright).sum() > 200


def test_the_cable_runs_from_the_left_hand_to_the_anchor(studio):
    posed, anchor = studio.scene.characters[0], studio.at(-4, 6, 5)
    posed.net_state.grip_x, posed.net_state.grip_y, posed.net_state.grip_z = (
        round(axis * POSITION_STEPS) for axis in anchor
    )
    assert not studio.changes(0.0).any()
    posed.net_state.cabled = 1
    changed, hand = studio.changes(0.0), vec(posed.bones[Part.LEFT_HAND].position)
    assert all(changed[studio.pixel_of(hand + (anchor - hand) * fraction)] for fraction in (0.0, 0.3, 0.6, 1.0))


def test_a_cut_trails_to_the_right_of_the_blade(studio):
    net_state = studio.scene.characters[0].net_state
    net_state.weapon, net_state.action, net_state.action_progress = 3, Action.CUT, 200
    columns = np.argwhere(studio.changes(0.0))[:, 1]
    assert len(columns) > 200
    assert np.percentile(columns, 2) >= studio.pixel_of(studio.at(0.3, 0.1, 1.2))[1]


def test_a_zone_takes_its_owners_colour_and_shows_a_rivals_progress(studio):
    studio.scene.zones = studio.zones
    studio.zones["owner"][0] = 1

    def tinted(channel):
        picture = studio.shoot(0.0)
        return ((picture[..., channel] > 220) & (picture[..., 2 - channel] < 110)).sum()

    assert tinted(2) > 300 > tinted(0)
    studio.zones["claimant"][0], reds = 2, []
    for fraction in (0.1, 0.5, 0.9):
        studio.zones["progress"][0] = fraction * FULL_PROGRESS
        reds.append(tinted(0))
    assert 300 < reds[0] < reds[1] < reds[2]


def test_a_line_that_passes_the_camera_shows_only_its_part_in_front(studio):
    sketch, eye = ImmediateDraw(studio.context.glow, 0), studio.scene.viewpoint.position
    start, end = (eye + studio.right + studio.forward * ahead for ahead in (-20.0, 20.0))
    sketch.line(start, end, 0.02, (0.0, 1.0, 0.0, 1.0))
    sketch.flush((WIDTH, HEIGHT))
    changed = np.argwhere(studio.changes(0.0))
    assert np.abs(changed[:, 0] - HEIGHT / 2).max() < 12
    assert changed[:, 1].min() == pytest.approx(studio.pixel_of(end)[1], abs=2)


def test_the_audit_shows_the_rewound_bones_in_cyan_and_the_present_ones_in_orange(studio):
    studio.scene.characters["net_state"]["team"] = 4  # whose crest is neither colour
    studio.empty = studio.shoot(0.0)
    studio.open_laboratory(Outcome.MISS)
    debug = studio.scene.debug
    debug.present, debug.arrivals = debug.present[:0], debug.arrivals[:0]
    studio.scene.characters["slot"] = 0  # so that nobody has a marker
    red, green, blue = studio.shoot(0.0).transpose(2, 0, 1)
    for right, tinted in ((0, (green > 180) & (red < 110)), (1.5, (red > 230) & (blue < 80))):
        (top, left), (bottom, far) = np.argwhere(tinted).min(axis=0), np.argwhere(tinted).max(axis=0)
        assert (top, left) == pytest.approx(studio.pixel_of(studio.at(right - 0.35, 5, 1.81)), abs=3)
        assert (bottom, far) == pytest.approx(studio.pixel_of(studio.at(right + 0.35, 5, -0.04)), abs=3)

    debug.hitboxes = False
    assert not studio.changes(0.0).any()


def test_the_audit_measures_the_gap_and_names_the_part():
    film = Set()
    film.open_laboratory()
    picture = AuditOverlay(film.scene.debug.audit, film.scene.tuning)
    assert (picture.gap, picture.explanation()) == (pytest.approx(1.5, abs=0.04), "It struck the head")
