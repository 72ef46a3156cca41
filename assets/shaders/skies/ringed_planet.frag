// A banded giant with rings along x. Its aspect is 2.4.
#include "sky_feature.glsl"

// Here z points at the viewer.
const vec3 LIGHT = normalize(vec3(0.72, 0.3, 0.6));
const vec3 AXIS = normalize(vec3(0.0, 0.95, 0.3));

vec4 globe() {
    vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
    float latitude = dot(normal, AXIS);
    latitude += 0.025 * sin(place.x * 6.0 + latitude * 13.0 + seconds * 0.03);
    float bands = sin(latitude * 11.0) + 0.7 * sin(latitude * 27.0 + 1.0);
    vec3 paint = mix(vec3(0.9, 0.66, 0.56), vec3(0.95, 0.86, 0.77), smoothstep(-0.7, 0.4, bands));
    vec3 night = mix(sky_middle, paint * ambient_colour, 0.4);
    vec3 colour = mix(night, paint, smoothstep(-0.2, 0.8, dot(normal, LIGHT)));
    float edge = 1.0 - normal.z;
    return vec4(mix(colour, sky_horizon, edge * edge * edge * 0.45), within(length(place) - 1.0));
}

vec4 rings(vec3 point) {
    float span = length(point);
    float dust = smoothstep(1.35, 1.45, span) * (1.0 - smoothstep(2.3, 2.36, span));
    dust *= smoothstep(0.025, 0.06, abs(span - 1.95)) * (0.74 + 0.14 * sin(span * 24.0));
    float lit = smoothstep(0.85, 1.1, length(point - LIGHT * min(dot(point, LIGHT), 0.0)));
    return vec4(mix(ambient_colour * 0.55, vec3(0.92, 0.79, 0.74), lit), dust);
}

void main() {
    vec3 on_rings = vec3(place, -place.y * AXIS.y / AXIS.z);
    vec4 ball = globe(), ring = rings(on_rings);
    ring.a *= on_rings.z > 0.0 ? 1.0 : 1.0 - ball.a;
    paint_sky(over(ring, ball));
}
