"""Billiard birds: their flight on the server, and the samples from which everyone draws and shoots them."""
