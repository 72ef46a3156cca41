"""The way from one planet to the next: where the ship and its camera are, and the loading that the flight covers."""
