"""Aiming and firing."""
