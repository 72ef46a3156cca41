"""What spans an evening: the lobby, sides, the rules that the host changes, and the standings."""
