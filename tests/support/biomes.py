"""Biomes that a test adds beside the shipped ones."""

import shutil
from contextlib import contextmanager
from unittest.mock import patch

from game.planet import biome
from game.planet.catalogue import catalogue_of


@contextmanager
def added_biomes(folder, **texts):
    shutil.copytree(biome.FOLDER, folder, dirs_exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    try:
        with patch.object(biome, "FOLDER", folder):
            yield
    finally:
        biome.load_biome.cache_clear()
        catalogue_of.cache_clear()
