"""The predicted part: one step, run by the server and replayed by the owner's client."""
