"""Makes a film from the command line: no menus, no sound card, and where the system allows it no window."""

import sys
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

from game.client.prediction.controls import Controls
from game.client.replay.highlights import Clip
from game.client.replay.player import ReplayPlayer
from game.client.settings.preferences import Preferences
from game.client.spectator.input import SpectatorInput
from game.core.errors import BadSettings, Failure
from game.sim.limits import TICK, TICK_RATE
from game.view.input.bindings import load_bindings
from game.view.input.labels import label_keys
from game.view.input.mapper import Panels
from game.view.render.context import RenderContext
from game.view.render.desktop import USES_X11
from game.view.renderer import SceneRenderer
from game.view.replay.export import NO_HIGHLIGHTS, CaptureTarget, Export
from game.view.replay.sinks import Film, Stills
from game.view.replay.timeline import timecode
from game.view.spectator.input import prefs_of

_PREVIEW = 320, 180


@dataclass(frozen=True)
class FilmOrder:
    path: Path
    ffmpeg: str | None  # without it, `path` becomes a folder of frames
    size: tuple[int, int]
    rate: int
    start: float | None = None  # in seconds
    end: float | None = None
    highlights: bool = False


def clips_of(replay_player: ReplayPlayer, order: FilmOrder) -> list[Clip]:
    last = replay_player.playhead.last
    first = round((order.start or 0.0) * TICK_RATE)
    if first >= last and order.start:
        raise BadSettings(f"--from is past the end: the recording lasts {last * TICK:.1f} s ({timecode(last)}).")
    stretch = first, last if order.end is None else min(round(order.end * TICK_RATE), last)
    clips = replay_player.highlights(stretch) if order.highlights else [Clip(*stretch)]
    if not clips:
        raise Failure(f"{NO_HIGHLIGHTS} Leave out --highlights to film all of it.")
    return clips


def open_stage(quality: str) -> RenderContext:
    """Only Linux draws dependably without a window, and not with every driver."""
    if USES_X11:
        with suppress(Failure):
            context = RenderContext(_PREVIEW, quality, offscreen=True)
            context.base.win.active = False  # nobody sees it
            return context
    return RenderContext(_PREVIEW, quality)


def shoot(
    replay_player: ReplayPlayer,
    clips: list[Clip],
    order: FilmOrder,
    context: RenderContext,
    preferences: Preferences,
    stop: threading.Event,
) -> Export:
    """On `stop`, what has been filmed so far is kept."""
    renderer, panels = SceneRenderer(context, label_keys(load_bindings())), Panels(hud_hidden=order.highlights)
    renderer.preferences = preferences
    controls = Controls(spectator=SpectatorInput(prefs=prefs_of(preferences, hud=not order.highlights)))
    with ExitStack() as stack:
        target = stack.enter_context(closing(CaptureTarget(context.base, order.size)))
        sink = Film(order.path, order.ffmpeg, order.size, order.rate) if order.ffmpeg else Stills(order.path)
        export, tenths = Export(replay_player, clips, target, sink, order.rate), -1
        stack.callback(export.stop)
        while export.running and not stop.is_set():
            now = export.shown / order.rate
            frame = replay_player.advance(now, controls)
            renderer.show(frame, panels, now)
            export.step(frame.scene)
            context.render(read_input=False)
            if export.running and (done := 10 * export.written // export.frames) > tenths:
                tenths = done
                print(f"Filming {export.frames:,} frames: {10 * tenths}%", file=sys.stderr, flush=True)
    if export.problem:
        raise Failure(export.problem)
    return export
