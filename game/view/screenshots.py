"""Screenshots, saved in the data folder under the time at which they were taken."""

import itertools
import math
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from game.core.errors import Failure
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.widgets import SMALL, pill

_NOTICE_SECONDS = 4.0


class Screenshots:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notice, self._until = "", -math.inf

    def draw_notice(self, canvas: Canvas, now: float) -> None:
        if now < self._until:
            for row, line in enumerate(canvas.wrapped(self.notice, SMALL, canvas.width - 620)):
                pill(canvas, canvas.width / 2, 18 + 27 * row, line, SMALL)

    def take(self, save: Callable[[Path], None], now: float) -> None:
        stamp = datetime.now().astimezone().strftime("%Y-%m-%d_%H-%M-%S")
        names = (f"{stamp}.png" if count == 1 else f"{stamp}_{count}.png" for count in itertools.count(1))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = next(self._folder / name for name in names if not (self._folder / name).exists())
            save(path)
        except OSError as error:
            self.notice = f"The screenshot cannot be saved in {self._folder}: {error.strerror}."
        except Failure as failure:
            self.notice = str(failure)
        else:
            self.notice = f"Saved {path}"
        self._until = now + _NOTICE_SECONDS
