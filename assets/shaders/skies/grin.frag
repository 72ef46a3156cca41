// The Cheshire Cat: a crescent moon with teeth, and two eyes that come and go. Its aspect is 1.
#include "sky_feature.glsl"

const vec3 MOONLIGHT = vec3(1.05, 0.98, 0.88);

vec4 mouth() {
    float outer = length(place - vec2(0.0, 0.1)) - 0.95, inner = 1.3 - length(place - vec2(0.0, 0.95));
    float tooth = abs(fract(place.x / (1.6 - 0.5 * place.y) * 8.0) - 0.5);
    float gaps = max(smoothstep(0.42, 0.48, tooth), 1.0 - smoothstep(0.008, 0.022, abs(outer - inner) * 0.5));
    return vec4(mix(MOONLIGHT, sky_middle, gaps * 0.8), within(max(outer, inner)));
}

vec4 eyes() {
    vec2 spot = vec2(abs(place.x) - 0.42, place.y - 0.42);
    spot.y -= spot.x * 0.25;
    float open = smoothstep(0.0, 0.03, abs(fract(seconds * 0.11) - 0.5));
    float lid = abs(spot.y) - (0.15 - spot.x * spot.x * 2.6) * open;
    float pupil = within(length(spot * vec2(4.0, 1.0)) - 0.14);
    float present = smoothstep(-0.9, -0.3, cos(seconds * 0.13));
    return vec4(mix(vec3(0.95, 1.05, 0.4), sky_zenith, pupil), within(max(lid, abs(spot.x) - 0.24)) * present);
}

void main() {
    paint_sky(over(eyes(), mouth()));
}
