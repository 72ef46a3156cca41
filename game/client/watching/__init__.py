"""Watching a round, live or recorded: the cameras, the director and their smoothing."""
