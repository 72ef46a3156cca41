"""Omens for tests: the shipped ones by name, and those that a test adds beside them."""

from contextlib import contextmanager
from unittest.mock import patch

from game.planet import omens
from tests.support.folders import copy_folder
from tests.support.scenes import TUNING


def always(*names):
    """A deck that gives every planet these omens, and no others."""
    return omens.OmenDeck.of([], names, TUNING.weapons)


@contextmanager
def added_omens(folder, **texts):
    copy_folder(omens.FOLDER, folder)
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    with patch.object(omens, "FOLDER", folder):
        yield
