"""Debug overlays: traversal probes, hitboxes, the shot audit, AI state and the net graph."""
