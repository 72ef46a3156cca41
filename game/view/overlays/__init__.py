"""Pictures of how the game works: probes, hitboxes, the shot audit and the link."""
