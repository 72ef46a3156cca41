"""Light and debris in the world: shots, impacts, cables and zones."""
