"""Watching a recording: a second feed for the cameras that spectators use."""
