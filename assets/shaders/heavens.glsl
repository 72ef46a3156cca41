// For things that are infinitely far away.
#include "world.glsl"

// From 0 where a ray grazes whole crust, to 1 where the collapse has taken it.
float bareness(vec3 ray) {
    if (safe_angle > 3.2 || core_radius == 0.0) return 0.0;
    vec3 grazed = eye + ray * (max(-dot(eye, ray), 0.0) + 45.0 * air) + 1e-3;
    return smoothstep(-25.0, 35.0, past_edge(grazed)) * min((3.15 - safe_angle) * 3.0, 1.0);
}

// Where the crust has gone, the planet's edge is that of its core.
float height_of_limb(float bare) {
    float core_limb = -sqrt(max(1.0 - core_radius * core_radius / dot(eye, eye), 0.0));
    return mix(mix(limb_height, core_limb, bare), -1.01, shattered);
}

// How much shows through the haze.
float clearness(vec3 ray) {
    return smoothstep(0.0, mix(0.05, 0.4, air), dot(ray, zenith) - height_of_limb(bareness(ray)));
}

// The ray through `place` on a card that faces the viewer from the direction `centre`.
vec3 ray_across(vec3 centre, vec3 up, vec2 place) {
    vec3 right = normalize(cross(centre, up));
    return centre + right * place.x + cross(right, centre) * place.y;
}

vec4 at_infinity(mat4 view_projection, vec3 ray) {
    vec4 clip = view_projection * vec4(ray, 0.0);
    return vec4(clip.xy, clip.w * 0.999999, clip.w);
}
