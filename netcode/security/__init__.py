"""Authentication and encryption: identities, the Noise handshake, its cookies, and the packet cipher."""
