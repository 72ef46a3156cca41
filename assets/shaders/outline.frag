// The occluded part of a character, for a spectator.
#include "facets.glsl"

flat in vec4 team;

out vec4 pixel;

void main() {
    float edge = 1.0 - abs(dot(facet_normal(), normalize(from_eye)));
    pixel = vec4(mix(team.rgb, vec3(1.0), 0.35 * edge * edge), 0.3 + 0.45 * edge);
}
