"""What the debug overlays show."""
