"""What all rendering shares: the render context, shaders, geometry and post-processing."""
