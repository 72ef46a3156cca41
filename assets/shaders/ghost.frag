// The server ghost. It thins near the camera, and is cut away wherever it would cover the player's own character.
#include "facets.glsl"
#include "lighting.glsl"

uniform vec3 own_feet;

flat in vec4 paint;
flat in vec4 team;

out vec4 pixel;

const vec3 GHOST = vec3(0.6, 0.95, 1.1);
const float LOWEST = 0.2, HIGHEST = 1.9, CLEARANCE = 0.38;  // a capsule round the player, in metres

// How near the line of sight through this pixel passes to the capsule's axis.
float from_player() {
    vec3 way = normalize(from_eye), up = normalize(own_feet), feet = own_feet - eye;
    vec3 across = feet - way * dot(feet, way), rise = up - way * dot(up, way);
    return length(across + rise * clamp(-dot(across, rise) / max(dot(rise, rise), 1e-4), LOWEST, HIGHEST));
}

void main() {
    vec3 normal = facet_normal(), surface_position = eye + from_eye;
    float shown = smoothstep(CLEARANCE, CLEARANCE + 0.14, from_player()) * smoothstep(0.15, 0.45, length(from_eye));
    if (shown <= 0.0) discard;
    float edge = grazing(surface_position, normal);
    vec3 colour = mix(shade(paint, surface_position, normal), GHOST * (0.6 + 0.6 * edge), 0.65);
    pixel = vec4(colour, team.a * shown * mix(0.65 + 0.35 * edge, 1.0, smoothstep(1.5, 3.5, length(from_eye))));
}
