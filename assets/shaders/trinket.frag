#include "facets.glsl"
#include "lighting.glsl"

in vec4 surface_colour;

out vec4 pixel;

void main() {
    pixel = vec4(shade(surface_colour, eye + from_eye, facet_normal()), 1.0);
}
