"""Pings: the places, enemies and loot that players point out to their team. They are not the ping of a network."""
