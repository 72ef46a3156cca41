"""The client's replica of the expedition, and the objective that follows from it."""
