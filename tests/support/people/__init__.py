"""Scripted players with a person's limits, who know only their own frame."""
