// A black, polished ball. On its side, the loops of its 8 are two eyes, and it has a grin beneath them.
#include "lighting.glsl"
#include "cells.glsl"

in vec3 surface_position;
in vec3 surface_normal;
in vec4 surface_colour;
in vec3 on_shell;
flat in int is_shell;
flat in vec4 mood;
flat in float flash;

out vec4 pixel;

const vec3 LACQUER = vec3(0.075, 0.06, 0.13);
const vec3 IVORY = vec3(1.0, 0.97, 0.9);
const vec3 AMBER = vec3(1.7, 1.1, 0.15);
const vec3 ANGRY = vec3(1.8, 0.1, 0.08);
const vec3 DIZZY = vec3(0.3, 1.3, 1.5);
const vec3 MOLTEN = vec3(1.8, 0.55, 1.3);
const float SPOT = 0.56, LOOP = 0.215, HOLE = 0.155;
const float SPOT_HEIGHT = 0.16;

float within(float distance, float edge, float blur) {
    return 1.0 - smoothstep(-blur, blur, distance - edge);
}

// The colour of an open eye, and how much of the pixel it covers. `point` is from its middle, with x outwards.
vec4 eye_at(vec2 point, float blur) {
    float awake = mood.x, angry = mood.y, dizzy = mood.z, reach = length(point);
    float lid = mix(-HOLE, mix(0.075 - 0.03 * angry + 0.5 * point.x, HOLE, dizzy), awake);
    float slit = within(length(point * vec2(3.4, 0.9)), 0.12, blur * 3.0);
    float spiral = smoothstep(-0.4, 0.4, sin(atan(point.y, point.x + 1e-6) + reach * 95.0 - seconds * 12.0));
    vec3 iris = mix(mix(AMBER, ANGRY, angry) * (1.0 - slit), DIZZY * spiral, dizzy);
    return vec4(mix(LACQUER, iris, within(point.y, lid, blur)), within(reach, HOLE, blur) * min(4.0 * awake, 1.0));
}

// How much of the pixel its teeth cover.
float grin_at(vec2 point, float blur) {
    float across = point.x / 0.8, open = mood.x * (1.0 - across * across) * (0.105 + 0.035 * mood.y - 0.05 * mood.z);
    float middle = -0.63 + 0.5 * across * across * (1.0 - 0.5 * mood.z), height = point.y - middle;
    float bite = (zigzag(vec3(point.x * 5.5)).x - 0.5) * 1.7 * open;
    return within(abs(height), open, blur) * (1.0 - within(abs(height - bite), 0.016, blur)) * step(0.004, open);
}

void main() {
    vec3 normal = normalize(surface_normal), at = normalize(on_shell);
    float blur = max(0.5 * length(fwidth(at)), 1e-6);
    if (is_shell == 0) {
        pixel = vec4(shade(surface_colour, surface_position, normal), 1.0);
        return;
    }
    vec2 face = vec2(abs(at.x), at.z - SPOT_HEIGHT * mood.x), loop = face - vec2(LOOP, 0.0);
    float spot = within(length(face), SPOT, blur), in_front = step(0.0, at.y);
    float ink = within(length(loop), LOOP + 0.025, blur) * (1.0 - within(length(loop), HOLE, blur));
    float white = spot * (1.0 - ink);
    vec3 colour = shade(vec4(mix(LACQUER, IVORY, white), 0.07), surface_position, normal);

    vec3 to_eye = normalize(eye - surface_position), mirrored = reflect(-to_eye, normal);
    float edge = grazing(surface_position, normal), skyward = dot(mirrored, normalize(surface_position));
    vec3 sky = mix(sky_horizon, sky_middle, smoothstep(0.0, 0.45, skyward)) * smoothstep(-0.06, 0.02, skyward);
    float lit = (1.0 - white) * (1.0 - air * darkness(surface_position));
    colour += lit * sky * (0.1 + 0.55 * edge * edge);
    colour += lit * sun_colour * 0.9 * smoothstep(0.965, 0.985, dot(mirrored, sun_direction));

    // What glows is not fogged, so that it is seen from afar and in the dark.
    vec2 cell = cell_at(at * 1.7 + 3.0);
    float crack = within(cell.x, 0.028 * mood.w + 0.006, blur * 1.7) * step(cell.y, mood.w - 0.001) * (1.0 - 0.8 * spot);
    colour = mix(colour, MOLTEN * (0.85 + 0.15 * sin(seconds * 5.0 + cell.y * 20.0)), crack);
    vec4 open_eye = eye_at(loop, blur);
    colour = mix(colour, open_eye.rgb, open_eye.a * in_front);
    colour = mix(colour, IVORY * 1.15, grin_at(at.xz, blur) * in_front);
    colour = mix(colour, ANGRY, mood.y * edge * edge * edge * 0.9);
    pixel = vec4(colour + flash * (0.05 + 0.3 * edge), 1.0);
}
