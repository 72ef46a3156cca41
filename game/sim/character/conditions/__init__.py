"""What takes control away from a player for a while."""
