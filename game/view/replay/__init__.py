"""What the window adds for a replay: the timeline, its keys, and the export."""
