// For things in the sky that are lit as balls. Here z points at the viewer.
#include "sky_feature.glsl"

const vec3 LIGHT = normalize(vec3(0.6, 0.45, 0.65));

// `spot` is a place on a ball of radius 1.
vec3 ball_normal(vec2 spot) {
    return vec3(spot, sqrt(max(1.0 - dot(spot, spot), 0.0)));
}

vec3 polished(vec3 paint, vec3 normal) {
    float lit = dot(normal, LIGHT), edge = 1.0 - normal.z;
    vec3 colour = mix(mix(sky_middle, paint * ambient_colour, 0.6), paint, smoothstep(-0.2, 0.8, lit));
    return mix(colour, sky_horizon, edge * edge * edge * 0.6) + 0.55 * smoothstep(0.965, 0.985, lit);
}
