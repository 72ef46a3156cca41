"""Commands in and snapshots out: validation, relevancy and event routing."""
