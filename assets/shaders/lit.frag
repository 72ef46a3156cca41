#include "lighting.glsl"

in vec3 surface_position;
in vec3 surface_normal;
in vec4 surface_colour;

out vec4 pixel;

void main() {
    pixel = vec4(shade(surface_colour, surface_position, normalize(surface_normal)), 1.0);
}
