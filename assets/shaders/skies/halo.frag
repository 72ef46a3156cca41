// The ring that ice in the air puts round a moon, with a mock moon on each side. Its aspect is 1.
#include "sky_feature.glsl"

void main() {
    float span = length(place);
    float ring = smoothstep(0.74, 0.77, span) * (1.0 - smoothstep(0.77, 0.95, span)) * 0.4;
    vec2 mock = vec2(abs(place.x) - 0.79, place.y);
    float glints = max(1.0 - length(mock * vec2(5.0, 9.0)), 0.0);
    float glow = max(1.0 - span / 0.7, 0.0);
    vec4 light = vec4(0.82, 0.95, 1.0, min(ring + glints * glints + glow * glow * 0.5, 1.0) * air);

    vec2 face = place / 0.24;
    float seas = sin(face.x * 4.1 + 1.0) * sin(face.y * 3.3 + face.x * 2.0) + 0.4 * sin(face.x * 9.0 - face.y * 7.0);
    vec3 moon = mix(vec3(0.98, 1.0, 1.04), vec3(0.72, 0.8, 0.95), smoothstep(0.2, 0.6, seas));
    paint_sky(over(vec4(moon, within(span - 0.24)), light));
}
