"""From a goal to a command: planning a path, following it, and the output of each tick."""
