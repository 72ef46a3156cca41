"""Chooses the objective line: what the player should do now. It knows only the frame."""
