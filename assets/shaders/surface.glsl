// For vertex shaders that feed lit.frag.

uniform mat4 p3d_ViewProjectionMatrix;

out vec3 surface_position;
out vec3 surface_normal;
out vec4 surface_colour;

// `position` and `normal` are in the planet's coordinates; `colour` is sRGB, with its glow in alpha.
void pass_surface(vec3 position, vec3 normal, vec4 colour) {
    surface_position = position;
    surface_normal = normal;
    surface_colour = colour;
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);
}
