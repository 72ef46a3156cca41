"""Which overlays show, and where their panels go."""

from game.client.frame import DebugState, Scene
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.widgets import MARGIN
from game.view.input.bindings import Labels
from game.view.overlays import ai_debug, audit, hitreg_panel, probe
from game.view.overlays.capsules import Capsules
from game.view.overlays.ghost_pointer import draw_ghost_pointer
from game.view.overlays.graphs import NET_GRAPH_HEIGHT, FrameGraph, NetGraph
from game.view.render.context import RenderContext

_GAP = 10.0
_BELOW_FEED = 180.0
_ABOVE_TIMELINE = 100.0


class Overlays:
    def __init__(self, context: RenderContext, canvas: Canvas, labels: Labels) -> None:
        self._context, self._canvas, self._labels = context, canvas, labels
        self._capsules = Capsules(context.glow, order=20)
        self._sketch = ImmediateDraw(context.glow, order=21, through_walls=True)
        self._net_graph, self._frame_graph = NetGraph(), FrameGraph()
        self._audit: audit.AuditOverlay | None = None
        self._kill: audit.KillOverlay | None = None

    def draw(self, scene: Scene, net_graph: bool, kill_audit: bool, top: float, now: float) -> None:
        """`top` is where the left column has room."""
        canvas, debug = self._canvas, scene.debug
        self._follow_audit(scene, debug)
        self._net_graph.sample(scene.net, now)
        self._frame_graph.sample()

        draw_ghost_pointer(canvas, scene)
        y = top
        if debug:
            y = MARGIN + hitreg_panel.draw_toggles(canvas, MARGIN, MARGIN, debug, scene.net, self._labels) + _GAP
            if debug.hitboxes:
                hitreg_panel.draw_hitboxes(self._sketch, self._capsules, scene, debug, dimmed=self._audit is not None)
        if net_graph:
            self._net_graph.draw(canvas, MARGIN, y, scene.net.link)
            self._frame_graph.draw(canvas, MARGIN, y + NET_GRAPH_HEIGHT + _GAP)
        if kill_audit:
            self._draw_kill(scene)

        x, y = canvas.width - MARGIN - audit.WIDTH, MARGIN if debug else _BELOW_FEED
        if self._audit:
            self._audit.draw_in_world(self._sketch, self._capsules)
        if scene.ai_debug:
            ai_debug.draw_ai_state(self._sketch, canvas, x, y, scene, scene.ai_debug)
            y += ai_debug.HEIGHT + _GAP
        if scene.probe_result is not None:
            probe.draw_rays(self._sketch, scene.probe_result)
            probe.draw_findings(canvas, x, y, scene.probe_result, scene.tuning.traversal)
        elif self._audit:
            self._audit.draw_panel(canvas, x, y)

        self._capsules.flush()
        self._sketch.flush(self._context.size)

    def _draw_kill(self, scene: Scene) -> None:
        if scene.kill_audit is None:
            return
        if self._kill is None or self._kill.kill is not scene.kill_audit:
            self._kill = audit.KillOverlay(scene.kill_audit, scene)
        self._kill.draw_in_world(self._sketch, self._capsules)
        canvas, clearance = self._canvas, _ABOVE_TIMELINE if scene.spectator and not scene.spectator.live else MARGIN
        self._kill.draw_panel(canvas, canvas.width - MARGIN - audit.WIDTH, canvas.height - clearance, self._labels)

    def _follow_audit(self, scene: Scene, debug: DebugState | None) -> None:
        latest = debug.audit if debug and debug.hitboxes else None
        if latest is None:
            self._audit = None
        elif self._audit is None or self._audit.audit is not latest:
            self._audit = audit.AuditOverlay(latest, scene.tuning)
