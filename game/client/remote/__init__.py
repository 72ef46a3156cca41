"""Entity interpolation: everything that the client does not predict, and which of it can be seen."""
