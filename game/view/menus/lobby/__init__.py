"""The lobby's screen, and the tables of rules and standings that other screens show too."""
