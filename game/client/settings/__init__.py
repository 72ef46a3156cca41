"""The player's preferences and their file."""
