"""From keys and the mouse to `Controls`."""
