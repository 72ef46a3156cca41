"""What bots know of the expedition, and how they take part in it."""
