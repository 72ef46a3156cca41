// For vertex shaders whose fragment shaders include facets.glsl.
#include "world.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

out vec3 from_eye;
out vec4 surface_colour;

// `position` is in the planet's coordinates; `colour` is sRGB, with its glow in alpha.
void pass_corner(vec3 position, vec4 colour) {
    from_eye = position - eye;
    surface_colour = colour;
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);
}
