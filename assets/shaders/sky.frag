// The atmosphere, the sun and the ringed planet go with the viewer. The stars and the moon rise and set.
#include "world.glsl"

in vec3 sight;
flat in mat3 to_giant;  // to the axes in which it lies along z, upright

out vec4 pixel;

const float GIANT_SIZE = 0.17;
const float MOON_SIZE = 0.07;  // it lies along +x

// In a body's own view, x and y run across the sky in its radii, and z points at the viewer.
const vec3 BODY_LIGHT = normalize(vec3(0.62, 0.42, 0.62));
const vec3 RING_AXIS = normalize(vec3(-0.3, 0.9, 0.32));

vec3 hash(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 512) * uvec3(1597334673u, 3812015801u, 2798796415u);
    return vec3((bits.x ^ bits.y ^ bits.z) * uvec3(1597334673u, 3812015801u, 2798796415u) >> 8u) / 16777216.0;
}

vec3 atmosphere(vec3 ray, float height) {
    float sunward = dot(ray, sun_direction) * 0.5 + 0.5;
    float thickness = mix(0.1, 1.0, air * air) * (0.8 + 0.45 * sunward);
    float depth = max(height, 0.0) / thickness;
    float low = 1.0 / (1.0 + depth * (3.0 + depth * 26.0));
    vec3 colour = mix(mix(sky_middle, sky_zenith, smoothstep(0.08, 0.95, depth)), sky_horizon, low);
    float halo = 0.004 / (1.004 - sunward);
    return colour + sun_colour * (halo * 0.55 * (0.3 + 0.7 * air) + smoothstep(0.99972, 0.9998, sunward) * 1.3);
}

vec3 stars(vec3 ray, float blur) {
    const float CELLS = 38.0;
    vec3 cell = floor(ray * CELLS);
    vec3 luck = hash(cell);
    float apart = length(ray * CELLS - cell - 0.2 - 0.6 * luck);
    float size = 0.03 + 0.07 * luck.x * luck.x;
    float spot = clamp((size - apart) / (blur * CELLS) + 0.6, 0.0, 1.0);
    float twinkle = 0.6 + 0.8 * abs(fract(seconds * 0.3 + luck.y * 9.0) - 0.5);
    return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.8), luck.z) * spot * twinkle;
}

vec3 lit_body(vec3 paint, vec3 normal, vec3 sky) {
    vec3 night = mix(sky, paint * ambient_colour, 0.45);
    vec3 colour = mix(night, paint, smoothstep(-0.2, 0.75, dot(normal, BODY_LIGHT)));
    float edge = 1.0 - normal.z;
    return mix(colour, sky_horizon, edge * edge * edge * 0.4);
}

vec3 giant(vec3 sky, vec2 place, float blur) {
    float cover = clamp((1.0 - length(place)) / blur, 0.0, 1.0);
    vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
    float latitude = dot(normal, RING_AXIS);
    latitude += 0.022 * sin(place.x * 7.0 + latitude * 13.0 + seconds * 0.03);
    float bands = sin(latitude * 15.0) + 0.6 * sin(latitude * 34.0 + 1.0);
    vec3 paint = mix(vec3(0.88, 0.62, 0.52), vec3(0.93, 0.85, 0.76), smoothstep(-0.5, 0.3, bands));
    vec3 colour = mix(sky, lit_body(paint, normal, sky), cover);

    vec3 ring = vec3(place, -dot(place, RING_AXIS.xy) / RING_AXIS.z);
    float span = length(ring);
    float dust = smoothstep(1.35, 1.45, span) * (1.0 - smoothstep(2.3, 2.36, span));
    dust *= smoothstep(0.025, 0.06, abs(span - 1.95)) * (0.68 + 0.14 * sin(span * 24.0) + 0.06 * sin(span * 61.0));
    float behind = min(dot(ring, BODY_LIGHT), 0.0);
    float lit = smoothstep(0.9, 1.05, length(ring - BODY_LIGHT * behind));
    vec3 ring_colour = mix(ambient_colour * 0.4, vec3(0.9, 0.77, 0.72), lit);
    return mix(colour, ring_colour, dust * (ring.z > 0.0 ? 1.0 : 1.0 - cover));
}

vec3 moon(vec3 sky, vec2 place, float blur) {
    vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
    float mottle = sin(normal.x * 6.0 + 2.0 * sin(normal.y * 5.0)) * sin(normal.y * 7.0 + normal.z * 4.0);
    vec3 paint = mix(vec3(0.86, 0.85, 0.95), vec3(0.7, 0.68, 0.86), smoothstep(0.25, 0.4, mottle));
    return mix(sky, lit_body(paint, normal, sky), clamp((1.0 - length(place)) / blur, 0.0, 1.0));
}

void main() {
    vec3 ray = normalize(sight);
    float blur = length(dFdx(ray));
    float height = dot(ray, normalize(eye)) - limb_height;
    vec3 sky = atmosphere(ray, height);
    float clear = smoothstep(0.0, mix(0.05, 0.42, air), height);
    vec3 beyond = sky + stars(ray, blur) * clear;
    if (ray.x > 0.99) {
        beyond = moon(beyond, ray.yz / MOON_SIZE, blur / MOON_SIZE);
    }
    vec3 at_giant = to_giant * ray;
    if (at_giant.z > 0.9 && abs(dot(at_giant.xy, RING_AXIS.xy)) < GIANT_SIZE) {
        beyond = giant(beyond, at_giant.xy / GIANT_SIZE, blur / GIANT_SIZE);
    }
    pixel = vec4(mix(sky, beyond, 0.25 + 0.72 * clear), 1.0);
}
