"""Draws the ship with whoever is on its deck. It needs no planet and no round, only a pose and a crew."""

import math
from collections.abc import Collection, Sequence

from game.client.frame import CrewMember, ShipPose
from game.client.travel.deck import DECK_HEIGHT, DECK_RADIUS, MOST_IN_TOW
from game.client.travel.ending import Moment
from game.core.kernels import Table
from game.core.scalars import ramp
from game.core.vec import Vec3, length, vec
from game.sim.posed_character import PosedCharacter
from game.tuning.tuning import Tuning
from game.view.characters.outfits import worn_by
from game.view.characters.renderer import CharacterRenderer
from game.view.characters.worn import Worn
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, PANEL, brightened, faded, mixed, team_ink
from game.view.render.context import RenderContext
from game.view.render.geoms import shape_node, stand
from game.view.render.palette import SHIP
from game.view.render.shaders import load_shader
from game.view.travel import models
from game.view.travel.crew import Acting, Crew, afloat
from game.view.travel.ending import EndingProps
from game.view.world.sun import SHADOW_CAMERA

ORDER = 22
"""Of its blended parts, which are drawn after those of the planet and of the rabbit hole."""

_PUFFS = 9
_SMOKE, _UNLIT = (0.2, 0.17, 0.26, 1.0), (0.5, 0.52, 0.75, 0.15)
_TAG_SIZE, _TAG_WIDTH, _TAG_HEIGHT = 13, 112.0, 2.15
_BACK_ROW, _UNDERFOOT = 9.0, -0.1
_TAG_RANGE = 20.0, 26.0
_BOW = Vec3(0.0, DECK_RADIUS, DECK_HEIGHT + 0.9)

_ROPE = Brush(least_pixels=1.0)
_STEAM = Brush(softness=1.0)
_PLUME = Brush(tail=0.0, softness=1.0, light=0.3, least_pixels=6.0)


class Deck:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self.root = context.base.render.attach_new_node("ship")  # not under `scene`, which goes with the planet
        self.root.set_shader(load_shader("lit.vert", "lit.frag"))
        self._hull = shape_node("hull", models.ship())
        self._hull.reparent_to(self.root)
        lifeboat = shape_node("lifeboat", models.lifeboat())
        self._lifeboats = [lifeboat.copy_to(self._hull) for _ in range(MOST_IN_TOW)]
        self._characters, self._crew = CharacterRenderer(context, self.root), Crew()
        self._sketch = ImmediateDraw(self.root, ORDER)
        self._sketch.root.set_depth_write(False)
        self._sketch.root.hide(SHADOW_CAMERA)
        self._tagged: list[tuple[CrewMember, Vec3]] = []
        self._props, self._is_staged = EndingProps(self.root), False

    def hide(self) -> None:
        self.root.stash()
        self._crew.forget()
        self._tagged = []

    def stage(self, moment: Moment | None, ship: ShipPose) -> None:
        """An ending's props, for the next `show`. At a cut, everyone is at their new station at once."""
        if self._is_staged != (moment is not None):
            self._is_staged = moment is not None
            self._crew.forget()
            self._props.hide()
        if moment:
            self._props.show(self._sketch, moment, ship)

    def show(
        self, ship: ShipPose, members: Sequence[CrewMember], acting: Acting, tuning: Tuning, eye: Vec3, now: float
    ) -> None:
        self.root.unstash()
        stand(self._hull, *ship)
        self._hull.set_color_scale(mixed(_UNLIT, (1.0, 1.0, 1.0, 1.0), acting.engine))
        posed = self._crew.act(members, acting, ship, tuning, now)
        worn = worn_by((member.slot, member.outfit) for member in members)
        self._characters.show_posed(posed, worn, tuning, eye)
        self._tagged = _tag_places(members, posed, worn, ship, eye)
        towed = [afloat(member, acting.hauled, now) for member in members if member.in_tow]
        for number, lifeboat in enumerate(self._lifeboats):
            (lifeboat.show if number < len(towed) else lifeboat.hide)()
        for lifeboat, place in zip(self._lifeboats, towed, strict=False):
            lifeboat.set_pos(*place)
            if not acting.is_adrift:
                self._sketch.line(ship.place(_BOW), ship.place(place), 0.025, faded(GOLD, 0.8), _ROPE)
        self._sketch.dot(ship.position - ship.up * 0.6, 4.5, faded(brightened(SHIP, 1.3), 0.8 * acting.engine), GLOW)
        steam = mixed(_SMOKE, faded(CREAM, 0.45), acting.engine)
        for puff in range(_PUFFS):
            age = (now * 0.4 + puff / _PUFFS) % 1.0
            drift = Vec3(-2.5 * age, -7.0 * age * age, 4.5 * age)
            self._sketch.dot(ship.place(models.SPOUT + drift), 0.5 + 1.6 * age, faded(steam, 1.0 - age), _STEAM)
        self._sketch.flush(self._context.size)

    def draw_plume(self, ship: ShipPose, strength: float) -> None:
        """The engine's flame, for the next `show`."""
        colour = faded(brightened(SHIP, 1.5), strength)
        self._sketch.line(ship.position, ship.position - ship.up * (26.0 * strength), 3.2, colour, _PLUME, taper=0.3)

    def draw_names(self, canvas: Canvas, ready: Collection[int]) -> None:
        """Of those in the last `show`, the furthest first."""
        eye = Vec3(*self._context.base.camera.get_pos())
        for member, place in self._tagged:
            opacity = 1.0 - ramp(length(place - eye), *_TAG_RANGE)
            if opacity and (spot := canvas.project(place)):
                if spot[0] < canvas.width:  # the last teacup is at the window's edge
                    half = min(canvas.width_of(member.name, _TAG_SIZE), _TAG_WIDTH) / 2 + 16
                    spot = min(spot[0], canvas.width - half), spot[1]
                canvas.stamp(
                    _paint_tag, *spot, member.name, member.team, member.is_own, member.slot in ready, opacity=opacity
                )


def _tag_places(
    members: Sequence[CrewMember], posed: Table[PosedCharacter], worn: Table[Worn], ship: ShipPose, eye: Vec3
) -> list[tuple[CrewMember, Vec3]]:
    # Over the heads of the front rows, a tag would cover the face behind.
    lifts = [
        _TAG_HEIGHT + worn[member.slot].headroom if math.hypot(*member.station[:2]) > _BACK_ROW else _UNDERFOOT
        for member in members
    ]
    places = [vec(root) + ship.up * lift for root, lift in zip(posed["root"].tolist(), lifts, strict=True)]
    return sorted(zip(members, places, strict=True), key=lambda pair: (pair[0].is_own, -length(pair[1] - eye)))


def _paint_tag(canvas: Canvas, x: float, y: float, name: str, team: int, is_own: bool, is_ready: bool) -> None:
    text = "✓ " * is_ready + canvas.shortened(name, _TAG_SIZE, _TAG_WIDTH)
    width = canvas.width_of(text, _TAG_SIZE) + 14
    canvas.box(x - width / 2, y - 10, width, 20, PANEL, corner=10)
    if is_own:
        canvas.box(x - width / 2, y - 10, width, 20, GOLD, corner=10, outline=1.5)
    canvas.text(x, y, text, _TAG_SIZE, GOOD if is_ready else team_ink(team), CENTRE)
