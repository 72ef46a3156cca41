"""Who is at the other end: identities, the Noise handshake, its cookies, and the packet cipher."""
