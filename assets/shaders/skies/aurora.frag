// Curtains of light, with a sharp lower hem and rays that fade upwards. Its aspect is 5.
#include "sky_feature.glsl"

vec4 curtain(float hem, float phase) {
    float along = place.x + 0.35 * sin(place.x * 1.9 + phase + seconds * 0.11) + place.y * 0.12;
    float height = place.y - hem - 0.2 * sin(along * 1.5 + phase - seconds * 0.07) - 0.05 * sin(along * 6.3 + phase);
    float rays = 0.62 + 0.22 * sin(along * 19.0 + seconds * 0.5) + 0.16 * sin(along * 47.0 - seconds * 0.8 + phase);
    float fading = max(1.0 - height / (0.35 + 0.8 * rays), 0.0);
    vec3 colour = mix(vec3(0.45, 1.05, 0.72), vec3(0.75, 0.4, 1.0), smoothstep(0.05, 0.7, height));
    return vec4(colour, smoothstep(0.0, 0.07, height) * min(fading * fading * (0.3 + rays), 1.0) * 0.85);
}

void main() {
    vec4 light = over(curtain(-0.7, 0.0), curtain(-0.25, 2.4));
    light.a *= (1.0 - smoothstep(3.2, 5.0, abs(place.x))) * (1.0 - smoothstep(0.7, 1.0, place.y)) * air;
    paint_sky(light);
}
