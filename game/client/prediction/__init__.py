"""Client-side prediction: the player's commands, character and shots, ahead of the server."""
