// For the fragment shaders in skies/, each of which paints one thing in the sky.
#include "heavens.glsl"

in vec2 place;
in vec3 sight;

out vec4 pixel;

// 1 inside an outline and 0 outside, with a smooth edge. `distance_out` is below zero inside.
float within(float distance_out) {
    return clamp(-distance_out / max(fwidth(distance_out), 1e-6), 0.0, 1.0);
}

// One colour with its opacity, in front of another.
vec4 over(vec4 front, vec4 behind) {
    float cover = mix(behind.a, 1.0, front.a);
    return vec4(mix(behind.rgb, front.rgb, front.a / max(cover, 0.001)), cover);
}

// Ends the shader. The feature fades into the haze at the horizon.
void paint_sky(vec4 colour) {
    pixel = vec4(colour.rgb, clamp(colour.a, 0.0, 1.0) * clearness(normalize(sight)));
}
