"""Vectors, geometry, hashing and other basics that the rest of the game builds on."""
