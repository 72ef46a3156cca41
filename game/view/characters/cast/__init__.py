"""The models of the characters that players choose, and of their hats."""
