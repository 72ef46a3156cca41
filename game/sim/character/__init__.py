"""Character movement and weapon timing: one step, which the server runs and the owner's client predicts."""
