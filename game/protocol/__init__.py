"""Wire tables and messages: where the game meets netcode."""
