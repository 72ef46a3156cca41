"""Scenes and steppers shared by tests and benchmarks."""
