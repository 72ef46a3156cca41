"""The pacer, which sends waves of creatures at the players and gives them rests between."""
