"""What differs between Windows, macOS and X11."""
