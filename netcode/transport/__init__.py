"""Encrypted UDP connections: packets, acks, reliable messages, and both ends of a port."""
