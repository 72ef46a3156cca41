"""Encrypted UDP connections: packets, acks, reliable messages, and the server's and the client's ends."""
