"""Hand-made frames, for tests of the view."""

import numpy as np

from game.client.frame import DebugState, Frame, FrameStatus, HudState, NetStats, Scene, Tracer, Viewpoint
from game.core.kernels import new_table
from game.core.quat import oriented
from game.core.vec import Vec3, cross, tangent, unit, vec
from game.protocol.messages import Audit, Outcome, Player
from game.sim.events import Event
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import MAX_SEATS
from game.sim.net_state import BLEND_STEPS, NPC_TEAM, Archetype
from game.sim.posed_character import PosedCharacter
from game.sim.rules.zone_state import Zone
from game.tuning.skeleton import Part
from game.view.hud.drawing.canvas import Canvas
from game.view.input.bindings import load_bindings
from game.view.input.labels import label_keys
from game.view.renderer import SceneRenderer
from tests.support.planets import planet_of
from tests.support.scenes import TUNING
from tests.support.tables import rows
from tests.view.expedition_frames import expedition_on

# A scarecrow: each part's (right, height), in the order of Part.
_SCARECROW = [(0, 0.95), (0, 1.13), (0, 1.32), (0, 1.62)]
_SCARECROW += [(side * 0.28, height) for side in (-1, 1) for height in (1.28, 1.0, 0.82)]
_SCARECROW += [(side * 0.12, height) for side in (-1, 1) for height in (0.7, 0.3, 0.08)] + [(0.3, 1.2)]


class Set:
    """A scene by the first zone. Places are (right, forward, height) in metres from the player's feet."""

    def __init__(self, names=("Alice", "Hatter", "Zoë")):
        world = planet_of()
        site = world.zones[0]
        centre, heading = vec(site.position.tolist()), vec(site.heading.tolist())
        self.radius = float(np.linalg.norm(centre))
        self.up = unit(centre - heading * 6.0)
        self.forward = tangent(heading, self.up)
        self.right = cross(self.forward, self.up)
        players = {
            slot: Player(slot, name, slot + 1, slot > 0, 90 - 7 * slot, 5, 2, 1, 40) for slot, name in enumerate(names)
        }
        self.scene = Scene(
            planet=world,
            tuning=TUNING,
            viewpoint=Viewpoint(self.at(0.6, -3.5, 1.7), self.forward, self.up, 90.0, 1.0),
            slot=0,
            characters=self.characters((0, 0), (3, 7)),
            ghost=new_table(PosedCharacter, 0),
            ghost_opacity=0.0,
            tracers=new_table(Tracer, 0),
            events=new_table(Event, 0),
            zones=new_table(Zone, len(world.zones)),
            players=players,
            hud=HudState(health=100.0, shield=50.0, ammunition=24, spread_degrees=0.7, round_seconds=161.0),
            net=NetStats("bad", 312.0, 21.0, 0.05, 14.2, 6.1, 3, 402.0, 40, 39),
            probe_result=None,
            debug=None,
        )
        self.frame = Frame(FrameStatus.PLAYING, "", self.scene)

    def at(self, right, forward, height=0.0):
        return unit(self.up * self.radius + self.right * right + self.forward * forward) * (self.radius + height)

    def characters(self, *places):
        table = new_table(PosedCharacter, len(places))
        for slot, (shown, (right, forward)) in enumerate(zip(table, places, strict=True)):
            shown.slot, shown.root, shown.smoothed = slot, self.at(right, forward), self.at(right - 0.3, forward)
            shown.net_state.team, shown.net_state.archetype, shown.net_state.vitality = (
                slot + 1,
                Archetype.PLAYER,
                BLEND_STEPS,
            )
            shown.bones["position"][:, :3] = [self.at(right + aside, forward, height) for aside, height in _SCARECROW]
            shown.bones["rotation"] = oriented(self.up, self.forward)
        return table

    def cast(self, *roles):
        """The player, and NPCs in the slots after the seats. Each role is (archetype, signal, right, forward)."""
        self.scene.characters = table = self.characters((0, 0), *(role[2:] for role in roles))
        for row, (archetype, signal, *_) in enumerate(roles, 1):
            net_state, table[row].slot = table[row].net_state, MAX_SEATS + row
            net_state.archetype, net_state.signal, net_state.team = archetype, signal, NPC_TEAM

    def embark(self, seconds):
        """Make it so long into a round of seven minutes, with three live zones."""
        self.scene.expedition = expedition_on(self.scene.planet, seconds)
        self.scene.zones["dormant"][3:] = 1
        return self.scene.expedition

    def happen(self, *events):
        """Each event is a dict of its fields."""
        self.scene.events = rows(Event, *events)

    def open_laboratory(self, outcome=Outcome.HEADSHOT):
        """With a shot at the head of a target at (0, 5), whom the server has at (1.5, 5)."""
        rewound, present = self.characters((0, 5), (1.5, 5))["bones"]
        start, end = self.at(0, 0, 1.4), Vec3(*rewound["position"][Part.HEAD, :3].tolist())
        audit = Audit(outcome, 1, Part.HEAD, start, end, rewound.tobytes(), present.tobytes(), 402.0, False)
        arrivals = np.array([self.at(3.2, 7), self.at(3.4, 7)])
        self.scene.debug = DebugState(RewindMode.POSE, True, 50.0, True, self.characters((4, 7)), arrivals, audit)
        self.scene.hud.round_seconds = None


def picture_on(context):
    return SceneRenderer(context, label_keys(load_bindings()))


def paint_afresh(monkeypatch):
    """Have canvases remember nothing, so that every text passes through `Canvas.text` where it is shown."""
    monkeypatch.setattr(Canvas, "stamp", lambda canvas, painter, x, y, *facts, **_: painter(canvas, x, y, *facts))
    monkeypatch.setattr(Canvas, "keep", lambda canvas, _key, painter, *facts: painter(canvas, *facts))


def hide_hud(context):
    """Not `render2d` itself, which outlives the stage and would stay hidden in later tests."""
    context.base.render2d.find_all_matches("batch").hide()
