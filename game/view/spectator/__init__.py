"""What only a spectator sees."""
