"""Drawing characters, their weapons, and birds."""
