"""Wire tables and messages: where the game meets netcode."""

DEFAULT_PORT = 28765
