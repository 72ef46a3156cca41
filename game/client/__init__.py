"""Everything that a client does apart from drawing."""
