"""Bots. They read the world and act only by writing commands. Internal."""
