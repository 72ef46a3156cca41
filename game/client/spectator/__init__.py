"""Spectating, live or in a replay: the cameras and the automatic director."""
