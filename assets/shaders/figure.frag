#include "facets.glsl"
#include "lighting.glsl"

in vec4 surface_colour;
flat in vec3 team_colour;
flat in float opacity;
flat in float flash;
flat in float shimmer;
flat in float ghostly;

out vec4 pixel;

const vec3 HURT = vec3(1.5, 1.3, 1.2);
const vec3 SHIELD = vec3(0.55, 1.15, 1.4);
const vec3 GHOST = vec3(0.6, 0.95, 1.1);

void main() {
    vec3 normal = facet_normal(), surface_position = eye + from_eye;
    vec3 colour = shade(surface_colour, surface_position, normal);
    float edge = 1.0 - abs(dot(normal, normalize(from_eye)));

    // An outline in the team's colour, which grows with distance as the figure shrinks.
    colour = mix(colour, team_colour, edge * edge * 0.7 * smoothstep(6.0, 30.0, length(from_eye)));

    float band = 0.5 + 0.5 * sin(length(surface_position) * 14.0 - seconds * 9.0);
    band *= band * band * band;
    colour = mix(colour, SHIELD, shimmer * (0.3 * band + 0.55 * edge * edge));
    colour = mix(colour, HURT, 0.85 * flash * flash);
    colour = mix(colour, GHOST * (0.6 + 0.6 * edge), 0.65 * ghostly);
    pixel = vec4(colour, opacity);
}
