"""Data files: tuning, planets, shaders and fonts."""

from pathlib import Path

ROOT = Path(__file__).parent
