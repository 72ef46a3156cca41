"""The title screen, the pause menu, the settings and the screens between planets."""
