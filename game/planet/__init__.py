"""Terrain, props and sites from a seed, and traces against them."""
