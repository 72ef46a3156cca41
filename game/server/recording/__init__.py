"""Writing replays."""
