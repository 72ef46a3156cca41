"""Projectiles, melee, hit tests and damage."""
