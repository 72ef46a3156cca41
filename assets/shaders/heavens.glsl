// For things that are infinitely far away.
#include "world.glsl"

float above_limb(vec3 ray) {
    return dot(ray, zenith) - mix(limb_height, -1.01, shattered);
}

// How much shows through the haze.
float clearness(vec3 ray) {
    return smoothstep(0.0, mix(0.05, 0.4, air), above_limb(ray));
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
