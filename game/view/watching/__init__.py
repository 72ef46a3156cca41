"""What a watcher sees over the world: names, the camera's caption and keys, and the side panel."""
