"""The breaking planet, judged by its pixels."""

import math

import numpy as np
import pytest

from game.client.frame import Viewpoint
from game.client.travel.deck_camera import shot_of
from game.client.travel.ship import ship_pose
from game.core.vec import X_AXIS, cross, dot, length, tangent, unit, vec
from game.planet.breaking.pieces import PieceKind
from game.planet.traces import ray
from game.sim.expedition.timeline import RoundPhase
from game.view.breaking.gaps import Gaps
from game.view.input.mapper import Panels
from tests.support.recordings import VERSION_1, Audience
from tests.support.screen import pixels
from tests.view.breaking.doomed import Doomed
from tests.view.frames import hide_hud, picture_on
from tests.view.world.test_static_geometry import changed, triangles

WIDTH, HEIGHT = 320, 180


class Studio(Doomed):
    def __init__(self, context):
        super().__init__()
        self.context, self.picture = context, picture_on(context)
        self.picture.preferences = type(self.picture.preferences)(shake=0.0)
        self.scene.zones["dormant"] = 1

    def shoot(self, seconds, burst=None):
        self.wind(seconds, burst)
        self.picture.show(self.frame, Panels(), 0.0)
        hide_hud(self.context)
        return pixels(self.context)

    def from_the_side(self):
        self.scene.viewpoint = Viewpoint(self.side * 230.0, -self.side, self.ship, 90.0, 1.0)

    def pieces_seen(self, step):
        """What a ray meets at every `step`th pixel; -1 for the sky."""
        view, found = self.scene.viewpoint, []
        right = unit(cross(view.forward, view.up))
        above = cross(right, view.forward)
        for row, column in np.ndindex(HEIGHT // step, WIDTH // step):
            aside = right * (column * step + 0.5 - WIDTH / 2) - above * (row * step + 0.5 - HEIGHT / 2)
            hit = ray(
                self.planet.collision, view.position, view.position + (view.forward + aside / (WIDTH / 2)) * 400.0
            )
            found.append(hit.piece if hit.hit else -1)
        return np.reshape(found, (HEIGHT // step, WIDTH // step))


@pytest.fixture
def studio(open_context):
    return Studio(open_context((WIDTH, HEIGHT)))


def land(picture):
    red, green, _ = picture.transpose(2, 0, 1)
    return green > red + 15


def lava(picture):
    red, _, blue = picture.transpose(2, 0, 1)
    return (red > 235) & (blue < 100)


def test_the_picture_shows_ground_and_core_where_rays_meet_them(studio):
    studio.from_the_side()
    shares = []
    for seconds in (200, 350, 380, 419):
        picture, seen = studio.shoot(seconds)[::4, ::4], studio.pieces_seen(4)
        is_core, is_plate = seen == 0, (seen > 0) & (studio.pieces["kind"][seen] == PieceKind.PLATE)
        assert land(picture)[is_core].sum() <= 0.1 * is_core.sum()  # plates that are still falling
        assert lava(picture)[is_core].sum() >= 0.5 * is_core.sum() - 1
        assert lava(picture)[is_plate].sum() <= 0.1 * is_plate.sum() + 2
        shares.append(land(picture).mean())
    assert shares == sorted(shares, reverse=True)
    assert shares[-1] < 0.1 * shares[0]


def test_a_plate_cracks_glows_drops_at_once_and_is_gone(studio):
    plate = studio.plate_at(150)
    studio.look_down_on(studio.middle_of(plate), 16.0)
    goes, whole = studio.goes(plate), studio.shoot(100)
    own = studio.pieces_seen(4) == plate
    cracked, warned, gone = (studio.shoot(goes + later) for later in (-3.5, -1.0, 30.0))
    assert lava(cracked).sum() > lava(whole).sum() + 30
    assert land(whole)[::4, ::4][own].mean() > 0.5
    assert land(cracked)[::4, ::4][own].mean() > 0.4
    assert land(warned)[::4, ::4][own].mean() < 0.1
    assert lava(gone)[::4, ::4][own].mean() > 0.3


def test_a_chasm_is_outlined_from_early_in_the_round(studio):
    studio.look_down_on(studio.middle_of(studio.chasm()), 9.0)
    assert lava(studio.shoot(60)).sum() > lava(studio.shoot(0)).sum() + 30


def test_a_tall_prop_shows_where_it_will_lie_and_then_lies_there(studio):
    standing, fallen = studio.toppler()
    studio.look_down_on(studio.middle_of(fallen), 26.0)
    goes = studio.goes(standing)
    before, warned, after = (studio.shoot(goes + later)[::4, ::4] for later in (-3.5, -2.0, 5.0))
    lies = studio.pieces_seen(4) == fallen
    assert lies.sum() > 15
    assert changed(before, after)[lies].mean() > 0.8
    assert (warned - before)[lies][:, 0].mean() > 10
    assert changed(studio.shoot(goes + 0.49)[::4, ::4], studio.shoot(goes + 0.5)[::4, ::4])[lies].mean() < 0.2


def test_cover_cracks_and_then_leaves_only_what_was_behind_it(studio):
    cover = studio.shoot_cover(20)
    studio.look_down_on(studio.middle_of(cover), 7.0)
    whole, own = studio.shoot(18.5), studio.pieces_seen(4) == cover
    assert changed(whole, studio.shoot(19.5))[::4, ::4][own].mean() > 0.05
    assert changed(whole, studio.shoot(22.0))[::4, ::4][own].mean() > 0.8


def test_the_picture_depends_on_the_tick_and_not_on_the_way_there(studio):
    plate = studio.plate_at(150)
    studio.look_down_on(studio.middle_of(plate), 18.0)
    moment = studio.goes(plate) + 0.6
    first = studio.shoot(moment)
    for detour in ([419.0], [10.0], [moment - 0.5, moment - 0.25]):
        assert all(changed(first, studio.shoot(seconds)).mean() > 0.01 for seconds in detour)
        assert changed(first, studio.shoot(moment)).mean() < 0.0005


def test_culling_hides_nothing_that_shows_through_a_gap(studio, monkeypatch):
    chasm, plate = studio.middle_of(studio.chasm()), studio.plate_at(130)
    up, views = unit(studio.middle_of(plate)), []
    for height, seconds in ((2.0, -1.0), (2.0, 4.0), (-12.0, 1.0), (-25.0, 30.0), (15.0, 12.0)):
        for way in (tangent(studio.ship, up), cross(up, tangent(studio.ship, up))):
            eye = studio.middle_of(plate) + up * height
            views.append((Viewpoint(eye, unit(way - up * 0.3), up, 110.0, 1.0), studio.goes(plate) + seconds))
    for height in (2.0, -6.0):
        eye = chasm + unit(chasm) * height
        views.append((Viewpoint(eye, unit(tangent(X_AXIS, unit(eye)) - unit(eye)), unit(eye), 110.0, 1.0), 200.0))

    def shoot_all():
        for studio.scene.viewpoint, seconds in views:
            studio.context._sun.reset()
            yield studio.shoot(seconds), triangles(studio.context, "**/+GeomNode")

    culled, outlook = list(shoot_all()), Gaps.outlook
    monkeypatch.setattr(Gaps, "outlook", lambda gaps, eye, _, gone: outlook(gaps, eye, 500.0, gone))
    for (picture, few), (everything, many) in zip(culled, shoot_all(), strict=True):
        assert changed(picture, everything).mean() < 0.002  # far sparks, which fly higher than any prop
        assert few < many


def test_what_is_buried_or_has_sunk_is_not_sent_to_the_gpu(studio):
    studio.stand(vec(studio.planet.zones[0].position))
    for seconds in (1.0, 2.0, 3.0):
        studio.shoot(seconds)
    assert triangles(studio.context, "breaking/cliffs") == triangles(studio.context, "breaking/core") == 0
    assert triangles(studio.context, "breaking/moving") == 0
    studio.from_the_side()
    studio.shoot(380)
    assert 0 < triangles(studio.context, "breaking/cliffs") < 0.15 * len(studio.planet.interior.corners)


def test_the_burst_starts_from_what_is_left(studio):
    studio.from_the_side()
    studio.expedition.departure = 370 * 60
    last, first, flown = studio.shoot(369.99), studio.shoot(370, 0.0), studio.shoot(377, 1.0)
    assert (land(last) & land(first)).sum() > 0.7 * land(last).sum()
    assert land(first)[HEIGHT * 3 // 4 :].mean() < 0.002
    beyond = np.hypot(*(np.indices((HEIGHT, WIDTH)) - np.array((HEIGHT / 2, WIDTH / 2))[:, None, None])) > 85
    assert land(flown)[beyond].sum() > land(first)[beyond].sum() + 50


def test_the_burnt_planet_never_turns_green_as_it_bursts_and_the_ship_is_seen_to_leave(studio):
    studio.from_the_side()
    expedition, seconds = studio.expedition, studio.expedition.rules.expedition.burst_seconds
    island = land(studio.shoot(419.99)).sum()
    for burst in (0.1, 0.2, 0.3):
        assert land(studio.shoot(420 + burst * seconds, burst)).sum() <= island + 0.005 * WIDTH * HEIGHT
        ship = ship_pose(expedition)
        view = shot_of(expedition).seen(ship)
        assert dot(view.forward, unit(ship.position - view.position)) > math.cos(math.radians(view.fov_degrees / 2))
    assert length(ship.position) > 2 * studio.planet.radius


def test_an_old_replays_planet_burns_behind_the_front_and_bursts(studio):
    old = Audience(VERSION_1).advance().planet
    studio.scene.planet, studio.scene.zones = old, np.resize(studio.scene.zones, len(old.zones))
    studio.expedition = studio.embark(0)
    up = unit(vec(old.extraction_points.ship.position))
    studio.scene.viewpoint = Viewpoint(up * 270.0, -up, tangent(X_AXIS, up), 90.0, 1.0)
    from_middle = np.hypot(*(np.indices((HEIGHT, WIDTH)) - np.array((89.5, 159.5))[:, None, None]))
    angle = 30 / old.radius  # of the last ground
    edge = 160 * old.radius * math.sin(angle) / (270 - old.radius * math.cos(angle))
    last = land(studio.shoot(419.9))
    assert (old.core, studio.expedition.phase) == (0.0, RoundPhase.ESCAPE)
    assert last[from_middle < edge * 0.8].mean() > 0.3
    assert last[from_middle > edge * 1.3].mean() < 0.005
    assert land(studio.shoot(427, 1.0))[from_middle > 1.2 * 160 * old.radius / 270].sum() > 50


def test_the_map_tells_sound_ground_from_warned_and_fallen(open_context):
    studio = Studio(open_context((640, 360)))
    plate = studio.plate_at(150)
    studio.stand(studio.middle_of(plate))

    def colour_underfoot(seconds):
        studio.wind(seconds)
        studio.picture.show(studio.frame, Panels(map=True), seconds)
        return pixels(studio.context)[157, 320]

    studio.picture._hud._canvas.arrow = lambda *_: None  # the player's own covers that place
    sound, warned, fallen = (colour_underfoot(studio.goes(plate) + later) for later in (-30.0, -1.0, 1.0))
    assert sound[1] > sound[0]
    assert min(warned[:2]) > 150 > warned[2]
    assert fallen[0] > 3 * fallen[1]
