"""Navigation: a graph over the sphere and its structures, searches on it, and hazards."""
