// The world's light. Fragment shaders write display colours; what exceeds 1 blooms.
#include "world.glsl"

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;
uniform float shadow_texel;  // in metres

const float GLOW_POWER = 5.0;

// A gamma of 2 is near enough, and cheap.
vec3 to_linear(vec3 colour) {
    return colour * colour;
}

// From linear light to a display colour, along a filmic curve.
vec3 develop(vec3 light) {
    light = max(light, 0.0);  // just below zero, the root would be NaN
    vec3 curved = light * (2.3 * light + 0.14) / (light * (2.2 * light + 0.95) + 0.24);
    return sqrt(curved) + max(light - 1.3, 0.0) * 0.35;
}

// The fraction of a surface that darkness hides.
float darkness(vec3 position) {
    float seen = max(1.0 - length(eye - position) * gloom, 0.0);
    return 1.0 - min(2.2 * seen * seen, 1.0);
}

// A display colour, as it looks through the air between it and the eye.
vec3 fogged(vec3 colour, vec3 position) {
    float depth = max(length(eye - position) - 10.0, 0.0);
    return mix(colour, fog_colour, air * max(depth / (depth + 105.0), darkness(position)));
}

// Where a surface lies in the shadow map. It is lifted a little, so that it does not shadow itself.
vec3 shadow_place(vec3 position, vec3 normal) {
#if SHADOWS
    return (shadow_matrix * vec4(position + (normal * 1.8 + sun_direction) * shadow_texel, 1.0)).xyz;
#else
    return vec3(0.0);
#endif
}

// 1 in the sun, 0 in shadow.
float sunlit(vec3 place) {
#if SHADOWS
    vec3 nudge = vec3(0.9, 0.4, 0.0) / float(textureSize(shadow_map, 0).x);
    vec3 across = vec3(-nudge.y, nudge.x, 0.0);
    float lit = texture(shadow_map, place + nudge) + texture(shadow_map, place - nudge)
              + texture(shadow_map, place + across) + texture(shadow_map, place - across);
    vec3 edge = abs(place - 0.5);
    return mix(lit * 0.25, 1.0, smoothstep(0.42, 0.5, max(edge.x, max(edge.y, edge.z))));
#else
    return 1.0;
#endif
}

// The linear light that falls on a surface from the sky and the ground.
vec3 ambient_light(vec3 position, vec3 normal) {
    float upward = dot(normal, normalize(position)) * 0.5 + 0.5;
    float sideways = (1.0 - abs(2.0 * upward - 1.0)) * (0.7 - 0.5 * dot(normal, sun_direction));
    return mix(bounce_light, overhead_light, 0.25 + 0.75 * upward) + fill_light * sideways;
}

// The linear light that falls on a surface from the sun, if nothing is in the way.
vec3 sun_light(vec3 position, vec3 normal) {
    float daytime = smoothstep(-0.3, 0.1, dot(normalize(position), sun_direction));
    return full_sun_light * (daytime * max(dot(normal, sun_direction), 0.0));
}

// 0 for a surface that faces the eye, 1 for one seen edge-on.
float grazing(vec3 position, vec3 normal) {
    return 1.0 - clamp(dot(normal, eye - position) / length(eye - position), 0.0, 1.0);
}

// The linear light that a surface seen edge-on catches from the horizon.
vec3 rim_light(vec3 position, vec3 normal) {
    float edge = grazing(position, normal);
    return horizon_light * (edge * edge * edge);
}

// The display colour of a surface. `colour` is sRGB, with its glow in alpha; `normal` is a unit vector.
// Characters are lit a little more brightly than scenery, so that they stand out from it.
vec3 shade(vec4 colour, vec3 position, vec3 normal) {
    vec3 light = ambient_light(position, normal) * 1.5 + colour.a * GLOW_POWER;
    light += sun_light(position, normal) * sunlit(shadow_place(position, normal));
    return fogged(develop(to_linear(colour.rgb) * light + rim_light(position, normal) * 0.2), position);
}
