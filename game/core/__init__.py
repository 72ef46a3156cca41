"""Vectors, geometry, hashing and other ground work."""
