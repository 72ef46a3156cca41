// What is hidden of a figure, for a watcher.
#include "world.glsl"

in vec3 surface_position;
in vec3 surface_normal;
flat in vec3 team_colour;

out vec4 pixel;

void main() {
    float edge = 1.0 - abs(dot(normalize(surface_normal), normalize(eye - surface_position)));
    pixel = vec4(mix(team_colour, vec3(1.0), 0.35 * edge * edge), 0.3 + 0.45 * edge);
}
