// The atmosphere, by angle above the planet's edge, and the sun. From orbit it thins to a halo.
#include "heavens.glsl"

in vec3 sight;

out vec4 pixel;

const vec3 CORONA = vec3(0.0, 0.2, 0.0), CORONA_EDGE = vec3(0.42, 0.04, 0.0);  // round the bare core

void main() {
    vec3 ray = normalize(sight);
    float sunward = dot(ray, sun_direction) * 0.5 + 0.5;
    float thickness = mix(0.1, 1.0, air * air) * (0.8 + 0.45 * sunward);
    float bare = bareness(ray), depth = max(above_limb(ray, bare), 0.0) / thickness;
    float low = 1.0 / (1.0 + depth * (3.0 + depth * 26.0));
    vec3 colour = mix(mix(sky_middle, sky_zenith, smoothstep(0.05, 0.85, depth)), sky_horizon, low);
    float corona = 1.0 / (1.0 + depth * depth * mix(30.0, 5.0, air));
    colour += (CORONA * corona + CORONA_EDGE) * (bare * corona * (1.0 - shattered));
    float halo = 0.0022 / (1.004 - sunward) * (0.3 + 0.7 * air);
    pixel = vec4(colour + sun_colour * (halo + clamp((sunward - 0.99972) * 16000.0, 0.0, 1.3)), 1.0);
}
