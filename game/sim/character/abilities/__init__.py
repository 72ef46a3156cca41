"""What upgrades let a character do."""
