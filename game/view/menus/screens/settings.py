"""The settings. Each is in force at once, except vsync and the display mode, which must prove itself first."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from game.client.settings.preferences import bounds_of, description_of
from game.core.text import MAX_NAME, clean
from game.view.hud.drawing.style import DANGER, MUTED
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page, dialog
from game.view.menus.screens.rebinding import Rebinding
from game.view.render.quality import PRESETS

PERCENT, TIMES, DEGREES = "{:.0%}", "{:.2f}", "{:.0f}°"

_TABS = ("Game", "Display", "Sound", "Looking", "Access", "Watching", "Keys")
_SIZES = ((1024, 600), (1280, 720), (1366, 768), (1600, 900), (1920, 1080), (2560, 1440), (3440, 1440), (3840, 2160))
_FRAME_CAPS = (30, 60, 75, 120, 144, 240, 500)
_RECONNECT = "Reconnect the sound"
_TRIAL_SECONDS = 10.0
_ANSWER_SECONDS = 3.0  # for the desktop to grant a mode

Mode = tuple[bool, tuple[int, int]]  # full screen, and the window's size


class Form:
    """Rows of settings, each tied to a preference."""

    def __init__(self, gui: Gui, context: MenuContext, first: Rect, gap: float = 6.0) -> None:
        self.note = ""
        self.rows: Iterator[Rect] = (first.below(row, gap) for row in range(99))
        self._gui, self._settings = gui, context.settings

    def toggle(self, label: str, name: str) -> None:
        self._set(label, name, widgets.toggle(self._gui, next(self.rows), label, self._get(name)))

    def slider(self, label: str, name: str, step: float = 0.05, form: str = PERCENT) -> None:
        bounds = bounds_of(name)
        assert bounds
        self._set(label, name, widgets.slider(self._gui, next(self.rows), label, self._get(name), bounds, step, form))

    def choice(self, label: str, name: str, options: Mapping[Any, str]) -> None:
        self._set(label, name, widgets.choice(self._gui, next(self.rows), label, options, self._get(name)))

    def _get(self, name: str) -> Any:
        return getattr(self._settings.current, name)

    def _set(self, label: str, name: str, value: object) -> None:
        if self._gui.focus == label:
            self.note = description_of(name)
            if value != self._get(name):
                self._settings.change(**{name: value})


def spectator_rows(form: Form) -> None:
    """The rows that the settings share with the spectator's side panel."""
    form.slider("Smooth position", "position_smoothing")
    form.slider("Smooth rotation", "rotation_smoothing")
    form.slider("Smooth zoom", "zoom_smoothing")
    form.slider("Camera speed", "camera_speed", 0.1, TIMES)
    form.slider("Field of view", "camera_field_of_view", 1.0, DEGREES)
    form.toggle("Names", "show_names")
    form.toggle("Cargo", "show_cargo")
    form.toggle("Outlines", "show_outlines")


class SettingsPage(Page):
    focus = "tabs"

    def __init__(self, context: MenuContext) -> None:
        self._tab = _TABS[0]
        self._name = clean(context.settings.current.name, MAX_NAME)
        self._mode: Mode | None = None  # chosen, and not applied yet
        self._rebinding = Rebinding()

    def draw(self, gui: Gui, context: MenuContext) -> None:
        self._rebinding.listen(gui, context)
        room = widgets.sheet(gui.canvas, 860, 620, "Settings")
        self._tab = widgets.tabs(gui, Rect(room.right - 686, room.y, 686, widgets.ROW_HEIGHT), _TABS, self._tab)
        first = Rect(room.x, room.y + 62, room.width, widgets.ROW_HEIGHT)
        form = Form(gui, context, first)
        match self._tab:
            case "Game":
                self._game(gui, context, form)
            case "Display":
                self._display(gui, context, form)
            case "Sound":
                _sound(gui, context, form)
            case "Looking":
                _looking(form)
            case "Access":
                _access(form)
            case "Watching":
                spectator_rows(form)
            case "Keys":
                form.note = self._rebinding.draw(gui, context, first)
        trouble = "" if context.settings.can_save else "Your changes hold for this run only: see the title screen."
        note = form.note or trouble
        if widgets.footer(gui, room, ["Done"], note, MUTED if form.note else DANGER) or gui.went_back():
            context.pages.remove(self)

    def closing(self, context: MenuContext) -> None:
        context.mapper.ui_events.every_key = False

    def _game(self, gui: Gui, context: MenuContext, form: Form) -> None:
        settings, before = context.settings, self._name
        self._name, _ = widgets.text_field(gui, next(form.rows), "Your name", self._name, MAX_NAME)
        if self._name != before:
            settings.change(name=clean(self._name, MAX_NAME) or settings.file.defaults.name)
        if gui.focus == "Your name":
            form.note = "What other players call you, from the next game that you join"
        form.slider("Field of view", "field_of_view", 1.0, DEGREES)
        form.slider("Size of the HUD", "hud_scale")
        form.slider("Camera shake", "shake")
        form.slider("Flashes", "flashes")
        form.toggle("Colour-blind-safe teams", "colour_blind")
        form.toggle("Server ghost", "ghost")
        any_dismissed = bool(settings.current.hints_obeyed)
        if widgets.button(gui, next(form.rows), "Show the first hints again", enabled=any_dismissed):
            settings.change(hints_obeyed=[])

    def _display(self, gui: Gui, context: MenuContext, form: Form) -> None:
        chosen = context.settings.current
        form.choice("Quality", "quality", {name: name.capitalize() for name in PRESETS})
        form.slider("Render scale", "render_scale")
        form.toggle("Vsync", "vsync")
        form.choice("Frame cap", "frame_cap", {cap: str(cap) for cap in sorted({*_FRAME_CAPS, chosen.frame_cap})})
        mode = chosen.fullscreen, chosen.window_size
        fullscreen, size = self._mode or mode
        fullscreen = widgets.toggle(gui, next(form.rows), "Full screen", fullscreen)
        sizes = sorted({*filter(context.display.fits, _SIZES), context.display.suitable_size, size, chosen.window_size})
        options = {each: "{} x {}".format(*each) for each in sizes}
        size = widgets.choice(gui, next(form.rows), "Window size", options, size)
        self._mode = (fullscreen, size) if (fullscreen, size) != mode else None
        if widgets.button(gui, next(form.rows), "Apply the display mode", enabled=bool(self._mode)) and self._mode:
            context.pages.append(DisplayTrial(context, self._mode, gui.now))
            self._mode = None
        if self._mode:
            form.note = "Full screen and the window's size change when you apply them"
        elif chosen.vsync != context.display.vsync and not form.note:
            form.note = "Vsync changes the next time that you start the game"


def _sound(gui: Gui, context: MenuContext, form: Form) -> None:
    form.slider("Everything", "master_volume")
    form.slider("Effects", "effects_volume")
    form.slider("Music", "music_volume")
    if widgets.button(gui, next(form.rows), _RECONNECT):
        context.restart_sound()
    if gui.focus == _RECONNECT:
        form.note = "If the game is silent after you changed headphones or speakers"


def _looking(form: Form) -> None:
    form.slider("Mouse speed", "mouse_speed", form=TIMES)
    form.toggle("Invert the mouse", "invert_mouse")
    form.slider("Speed while aiming", "aiming_speed")
    form.toggle("Gamepads", "gamepads")
    form.slider("Stick speed", "stick_speed", 0.1, TIMES)
    form.toggle("Invert the stick", "invert_stick")
    form.slider("Dead zone of the sticks", "dead_zone", 0.01)


def _access(form: Form) -> None:
    for label in ("Sprint", "Crouch", "Aim"):
        form.choice(label, f"{label.lower()}_mode", {"hold": "Hold", "toggle": "Toggle"})
    form.slider("Stick slow-down near a target", "stick_slowdown")
    form.toggle("Captions for warnings", "captions")
    form.toggle("On-screen keyboard for gamepads", "pad_keyboard")


class DisplayTrial(Page):
    """A mode is saved only once the desktop has granted it and the player has seen it."""

    focus = "Go back"

    def __init__(self, context: MenuContext, mode: Mode, now: float) -> None:
        self._new, self._began = mode, now
        self._old: Mode = context.settings.current.fullscreen, context.settings.current.window_size
        context.settings.hold(fullscreen=mode[0], window_size=mode[1])

    def draw(self, gui: Gui, context: MenuContext) -> None:
        age, granted = gui.now - self._began, context.display.shows(*self._new)
        text = f"The old one returns in {math.ceil(_TRIAL_SECONDS - age)} s."
        if granted:
            answer = dialog(gui, "Keep this display mode?", text, ["Keep", "Go back"])
        else:
            title = "Changing the display mode" if age < _ANSWER_SECONDS else "The desktop refused this mode"
            answer = dialog(gui, title, text, ["Go back"])
        if answer == "Keep":
            names = "fullscreen", "window_size"
            changed = {name: new for name, new, old in zip(names, self._new, self._old, strict=True) if new != old}
            context.settings.change(**changed)
            context.pages.pop()
        elif answer or gui.went_back() or age >= _TRIAL_SECONDS:
            self.closing(context)
            context.pages.pop()

    def closing(self, context: MenuContext) -> None:
        context.settings.hold(fullscreen=self._old[0], window_size=self._old[1])
