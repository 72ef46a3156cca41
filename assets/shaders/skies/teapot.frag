// The pot that fills the sea, pouring down to the horizon. Its aspect is 1.
#include "sky_ball.glsl"

const vec3 GILT = vec3(0.9, 0.68, 0.34);

vec4 stream() {
    float fall = max(0.27 - place.y, 0.0);
    float aside = place.x + 0.66 + 0.2 * sqrt(fall);
    float ripple = 0.5 + 0.5 * sin(place.y * 22.0 + seconds * 3.0 + aside * 60.0);
    float fading = smoothstep(-1.0, -0.6, place.y);
    vec3 colour = mix(vec3(0.72, 0.36, 0.14), vec3(1.0, 0.7, 0.35), ripple * 0.6);
    return vec4(colour, within(max(abs(aside) - 0.024 - 0.015 * fall, place.y - 0.27)) * fading);
}

// `pot` is a place in the pot's own frame, where its belly has a radius of 1.
vec4 china(vec2 pot) {
    float along = clamp((-pot.x - 0.7) / 1.15, 0.0, 1.0);
    float spout = max(abs(pot.y + 0.3 - 0.85 * along * along) - mix(0.32, 0.16, along), abs(pot.x + 1.25) - 0.6);
    float handle = abs(length(pot - vec2(1.1, 0.1)) - 0.48) - 0.09;
    float knob = length(pot - vec2(0.0, 1.02)) - 0.16, foot = max(abs(pot.x) - 0.55, abs(pot.y + 0.82) - 0.12);
    vec2 belly = pot * vec2(1.0, 1.14);
    vec3 paint = mix(vec3(0.97, 0.92, 0.88), vec3(0.26, 0.6, 0.68), within(abs(belly.y + 0.05) - 0.2));
    paint = mix(paint, GILT, within(abs(belly.y - 0.7) - 0.04));
    vec4 parts = over(vec4(GILT, within(min(min(handle, knob), foot))), vec4(0.86, 0.78, 0.8, within(spout)));
    return over(vec4(polished(paint, ball_normal(belly)), within(length(belly) - 1.0)), parts);
}

void main() {
    const mat2 TIPPED = mat2(0.8525, -0.5227, 0.5227, 0.8525);
    paint_sky(over(china(TIPPED * (place - vec2(0.12, 0.48)) / 0.42), stream()));
}
