#include "facets.glsl"
#include "lighting.glsl"

flat in vec4 paint;
flat in vec4 team;
flat in vec4 auras;

out vec4 pixel;

const vec3 HURT = vec3(1.5, 1.3, 1.2);
const vec3 SHIELD = vec3(0.55, 1.15, 1.4);

void main() {
    vec3 normal = facet_normal(), surface_position = eye + from_eye;
    vec3 colour = shade(paint, surface_position, normal);
    float edge = grazing(surface_position, normal);
    float flash = auras.x, shimmer = auras.y, outline = auras.w;
    colour = mix(colour, team.rgb, edge * edge * outline * (1.0 - darkness(surface_position)));

    float band = smoothstep(0.45, 1.0, abs(2.0 * fract(length(surface_position) * 2.2 - seconds * 1.4) - 1.0));
    colour = mix(colour, SHIELD, shimmer * (0.3 * band + 0.55 * edge * edge));
    colour = mix(colour, HURT, flash);
    pixel = vec4(colour, team.a);
}
