"""The parts of the HUD that stand round the window's edge."""
