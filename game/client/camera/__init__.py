"""The player's camera."""
