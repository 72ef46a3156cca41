"""What the HUD says in words: the one ranked place for notices, and what is said there."""
