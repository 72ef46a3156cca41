"""The HUD: all 2D drawing over the world."""
