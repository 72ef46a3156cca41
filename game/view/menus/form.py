"""Rows of settings, each tied to a preference."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.client.settings.preferences import bounds_of, description_of
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext

PERCENT, TIMES, DEGREES = "{:.0%}", "{:.2f}", "{:.0f}°"


class Form:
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
