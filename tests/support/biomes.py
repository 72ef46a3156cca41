"""Biomes that a test adds beside the shipped ones."""

from contextlib import contextmanager
from unittest.mock import patch

from game.planet import biome
from game.planet.catalogue import catalogue_of
from tests.support.folders import copy_folder


@contextmanager
def added_biomes(folder, **texts):
    copy_folder(biome.FOLDER, folder)
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    try:
        with patch.object(biome, "FOLDER", folder):
            yield
    finally:
        biome.load_biome.cache_clear()
        catalogue_of.cache_clear()
