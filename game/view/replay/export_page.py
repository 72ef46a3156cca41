"""The screen that exports a stretch of a replay, or its highlights: the choices, the progress and the result."""

from game.client.replay.highlights import Clip
from game.client.replay.player import ReplayPlayer
from game.core.errors import Failure
from game.view.hud.drawing.style import GOLD, MUTED, SHEET
from game.view.hud.drawing.widgets import NORMAL, SMALL, bar, clock, panel
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page, dialog
from game.view.menus.widgets import ROW_HEIGHT, button, choice, footer, paragraph, sheet, toggle
from game.view.render.display import picture_size
from game.view.replay.export import NO_HIGHLIGHTS, CaptureTarget, Export, frames_in
from game.view.replay.sinks import Film, Sink, Stills, find_ffmpeg, how_to_get_ffmpeg
from game.view.replay.timeline import timecode

_RATES = {rate: f"{rate} a second" for rate in (24, 30, 60, 120)}
_FORMS = {True: "MP4 film, by ffmpeg", False: "PNG frames and a WAV"}
_SUBJECTS = {False: "The stretch", True: "Its highlights"}
_SIZES = (640, 360), (1280, 720), (1920, 1080), (2560, 1440), (3840, 2160), (1080, 1080), (1080, 1920)
_ADVICE = {
    False: "With the camera and the speed as they are now. To choose a stretch, mark its ends on the timeline first.",
    True: "The best moments between the marks on the timeline, or of the whole recording, with the camera on each.",
}


class ExportPage(Page):
    focus = "Export"

    def __init__(self, closes_menu: bool = False) -> None:
        self.export: Export | None = None
        self._closes_menu = closes_menu
        self._ffmpeg: str | None = None
        self._best: list[Clip] | None = None  # the highlights, once the page has opened
        self._why_no_highlights = NO_HIGHLIGHTS
        self._size: tuple[int, int] | None = None  # None for the window's
        self._as_video, self._rate, self._highlights, self._with_music = True, 30, False, True
        self._began, self._refusal = 0.0, ""
        self._hid_the_hud = False  # for highlights, so it comes back afterwards

    def draw(self, gui: Gui, context: MenuContext) -> None:
        replay_player, export = context.app.replay_player, self.export
        if replay_player is None:
            return
        if export and export.running:
            export.step(context.scene)
            self._draw_progress(gui, export)
        elif export or self._refusal:
            if dialog(gui, *self._result(), ["Back"]) or gui.went_back():
                self._leave(context)
        else:
            self._draw_choices(gui, context, replay_player)

    def closing(self, context: MenuContext) -> None:
        if self.export:
            self.export.stop()
        context.mapper.panels.hud_hidden &= not self._hid_the_hud

    def _draw_choices(self, gui: Gui, context: MenuContext, replay_player: ReplayPlayer) -> None:
        room, folder = sheet(gui.canvas, 700, 610, "Export a film"), context.app.replays.parent
        playhead, panels, window = replay_player.playhead, context.mapper.panels, picture_size(gui.canvas.base)
        if self._best is None:
            self._ffmpeg = find_ffmpeg(folder)
            try:
                self._best = replay_player.highlights((playhead.first_chosen or 0, playhead.stretch[1]))
            except Failure as failure:  # the damage may lie outside the stretch, which can then still be filmed
                self._best, self._why_no_highlights = [], str(failure)
        clips = self._best if self._highlights else [Clip(*playhead.stretch)]
        paragraph(gui.canvas, Rect(room.x, room.y + 48, room.width, 26), self._summary(clips, playhead.speed))
        paragraph(gui.canvas, Rect(room.x, room.y + 78, room.width, 44), _ADVICE[self._highlights], MUTED, SMALL)
        row = Rect(room.x, room.y + 130, room.width, ROW_HEIGHT)
        if (highlights := choice(gui, row, "Film", _SUBJECTS, self._highlights)) != self._highlights:
            self._hid_the_hud = highlights and not panels.hud_hidden
            self._highlights = panels.hud_hidden = highlights
        forms = _FORMS if self._ffmpeg else {False: _FORMS[False]}
        self._as_video = choice(gui, row.below(1), "Form", forms, self._as_video and self._ffmpeg is not None)
        sizes: dict[tuple[int, int] | None, str] = {None: f"The window's, {window[0]}x{window[1]}"}
        sizes |= {size: f"{size[0]}x{size[1]}" for size in _SIZES}
        self._size = choice(gui, row.below(2), "Size", sizes, self._size)
        self._rate = choice(gui, row.below(3), "Frames", _RATES, self._rate)
        panels.hud_hidden = not toggle(gui, row.below(4), "HUD", not panels.hud_hidden)
        self._with_music = toggle(gui, row.below(5), "Music", self._with_music)
        if self._ffmpeg is None:
            paragraph(gui.canvas, row.below(6)._replace(height=66), how_to_get_ffmpeg(folder), GOLD, SMALL)
        answer = footer(gui, room, ["Export", "Back"])
        if answer == "Export":
            self._begin(gui, context, replay_player, clips, self._size or window)
        elif answer or gui.went_back():
            self._leave(context)

    def _summary(self, clips: list[Clip], speed: float) -> str:
        if not clips:
            return "There are no highlights in that stretch."
        frames = frames_in(clips, speed, self._rate)
        what = f"From {timecode(clips[0].first, True)} to {timecode(clips[0].last, True)}"
        what = f"{len(clips)} moment{'s' * (len(clips) != 1)}" if self._highlights else what
        return f"{what} at {speed:g}\N{MULTIPLICATION SIGN}: {frames:,} frames, {frames / self._rate:.1f} s."

    def _begin(
        self, gui: Gui, context: MenuContext, replay_player: ReplayPlayer, clips: list[Clip], size: tuple[int, int]
    ) -> None:
        if not clips:
            self._refusal = self._why_no_highlights
            return
        part = "highlights" if self._highlights else timecode(clips[0].first).replace(":", "m") + "s"
        wanted = (
            context.app.replays.parent / "exports" / f"{replay_player.recording.path.stem.replace('.', '-')}-{part}"
        )
        panels, target = context.mapper.panels, None
        panels.help = panels.map = False
        try:
            target = CaptureTarget(gui.canvas.base, size, gui.canvas)
            ffmpeg = self._ffmpeg if self._as_video else None
            sink: Sink = Film(wanted.with_suffix(".mp4"), ffmpeg, size, self._rate) if ffmpeg else Stills(wanted)
        except Failure as failure:
            self._refusal = str(failure)
            if target:
                target.close()
            return
        self.export, self._began = Export(replay_player, clips, target, sink, self._rate, self._with_music), gui.now

    def _draw_progress(self, gui: Gui, export: Export) -> None:
        canvas, fraction = gui.canvas, export.written / export.frames
        place = Rect(canvas.width / 2 - 330, canvas.height - 130, 660, 100)
        panel(canvas, *place, "Exporting", SHEET)
        left = f"  ·  {clock((gui.now - self._began) * (1 - fraction) / fraction)} left" if export.written > 2 else ""
        canvas.text(place.x + 16, place.y + 48, f"Frame {export.written:,} of {export.frames:,}{left}", NORMAL)
        bar(canvas, place.x + 18, place.y + 72, 460, 10, fraction, GOLD)
        # Without the focus at first: a second Enter after Export must not cancel it.
        gui.touch("Export", Rect(place.x, place.y, 0, 0), enabled=False)
        if button(gui, Rect(place.right - 156, place.y + 38, 140, 46), "Cancel") or gui.went_back():
            export.stop()

    def _result(self) -> tuple[str, str]:
        export = self.export
        if export is None or export.problem:
            return "The export failed", export.problem if export else self._refusal
        title = "Exported" if export.written == export.frames else "Cancelled"
        return (
            title,
            f"{export.written:,} frames are in {export.sink.path.name}, in the folder {export.sink.path.parent}",
        )

    def _leave(self, context: MenuContext) -> None:
        context.pages.pop().closing(context)
        context.mapper.panels.menu &= not self._closes_menu
