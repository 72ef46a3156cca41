"""Procedural planets: terrain, props and sites from a seed, and collision traces against them."""
