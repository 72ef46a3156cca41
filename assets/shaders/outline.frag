// What is hidden of a figure, for a watcher.
#include "facets.glsl"

flat in vec3 team_colour;

out vec4 pixel;

void main() {
    float edge = 1.0 - abs(dot(facet_normal(), normalize(from_eye)));
    pixel = vec4(mix(team_colour, vec3(1.0), 0.35 * edge * edge), 0.3 + 0.45 * edge);
}
