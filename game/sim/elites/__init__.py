"""Elites: NPCs of any species that wear a suit, and have its power."""
