// Strata under a lip of turf, lit from below. The deeper they are, the more of their seams are molten.
#include "cells.glsl"
#include "facets.glsl"
#include "lava.glsl"

uniform vec3 turf_colour;
uniform vec3 seam_colour;

in vec4 surface_colour;
in vec3 home;
in float under_turf;

out vec4 pixel;

void main() {
    vec3 position = eye + from_eye, normal = facet_normal(), up = normalize(position);
    float wobble = dot(zigzag(home * 0.11), vec3(0.7)) + dot(zigzag(home.yzx * 0.37), vec3(0.15));
    float level = (length(home) + wobble) * 0.55, blur = 0.6 * fwidth(level) + 0.001;
    float luck = fract(floor(level) * 0.618), depth = depth_of(position) * (1.0 - 0.6 * shattered);

    vec3 paint = mix(surface_colour.rgb * (0.7 + 0.6 * luck), seam_colour * 0.75, 0.55 * step(0.78, luck));
    paint *= 0.55 + 0.45 * smoothstep(0.6, 1.6, under_turf);
    paint = mix(paint, turf_colour, step(under_turf, 0.1 + 0.35 * wobble));
    paint *= min(0.42 / max(dot(paint, vec3(0.333)), 0.01), 1.0);  // pale rock would be lost against the core
    vec3 light = ambient_light(position, normal) * (1.0 - 0.6 * depth);
    light += sun_light(position, normal) * (sunlit(shadow_place(position, normal)) * (1.0 - 0.8 * depth));
    light += FIRELIGHT * ((0.3 + 2.6 * depth * depth) * (0.7 - 0.6 * dot(normal, up)));
    vec3 colour = develop(to_linear(paint) * light);
    colour = mix(fogged(colour, position), colour, 0.3 + 0.7 * depth);

    colour += LAVA * (0.3 * depth * depth);
    float molten = clamp(depth_of(home) * 1.3 + 0.55 * wobble + 0.5 * luck - 1.25, 0.0, min(under_turf * 0.1, 1.0));
    colour = mix(colour, mix(LAVA, WHITE_HEAT, molten), band(abs(fract(level) - 0.5), 0.2 * molten, blur));
    pixel = vec4(melted(colour, position), 1.0);
}
