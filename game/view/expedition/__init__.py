"""The expedition in the world: loot, checkpoints, the ship, and a planet that falls apart."""
