"""The features that a biome lays over its relief. Each is a `terrain.Feature`, with its settings in `settings.py`."""
