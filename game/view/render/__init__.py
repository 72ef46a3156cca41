"""What all drawing shares: the window's context, shaders, geometry and post-processing."""
