"""The parts of the HUD that lie over the world: the crosshair, pointers, markers and tags."""
