// The molten core's colours, and the light that it throws.
#include "lighting.glsl"

const vec3 CRUST = vec3(0.13, 0.03, 0.08);  // display colours
const vec3 LAVA = vec3(1.15, 0.24, 0.05);
const vec3 WHITE_HEAT = vec3(1.5, 1.0, 0.25);
const vec3 FIRELIGHT = vec3(2.6, 0.5, 0.12);  // linear

// 0 at the ground, and 1 at the core.
float depth_of(vec3 position) {
    return clamp((planet_radius - length(position)) / (planet_radius - core_radius), 0.0, 1.0);
}

// Rock melts where it meets the core.
vec3 melted(vec3 colour, vec3 position) {
    float above = length(position) - core_radius + 100.0 * shattered;
    return mix(mix(colour, LAVA, 1.0 - smoothstep(0.3, 3.5, above)), WHITE_HEAT, 1.0 - smoothstep(0.0, 0.9, above));
}
