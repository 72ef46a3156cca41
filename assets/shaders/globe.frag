// The whole planet in one disc, with equal areas: the viewer is in the middle, and the far pole is the rim.

uniform vec3 haven;
uniform vec3 land_colour;
uniform sampler2D crust;   // when the ground goes, as game/view/breaking/crust_map.py lays it out
uniform vec3 crust_clock;  // now; the warning's length; and 1 in an old replay, whose ground only burns

in vec2 place;
flat in mat3 axes;
flat in float safe_angle;

out vec4 pixel;

const vec3 NIGHT = vec3(0.08, 0.05, 0.19);
const vec3 CRACKED = vec3(0.8, 0.35, 0.12);
const vec3 GOING = vec3(1.0, 0.85, 0.3);
const vec3 GONE = vec3(0.62, 0.07, 0.12);
const vec3 FRONT = vec3(1.0, 0.95, 0.85);
const float SOON = 10.0;  // seconds

// Whether the ground at a texel has gone, is warned, and goes soon.
vec3 state_of(ivec2 texel) {
    float left = texelFetch(crust, clamp(texel, ivec2(0), textureSize(crust, 0) - 1), 0).x - crust_clock.x;
    return step(vec3(left), vec3(0.0, crust_clock.y, SOON));
}

// The times cannot be blended, so their states are.
vec3 crust_at(vec3 up) {
    up /= abs(up.x) + abs(up.y) + abs(up.z);
    vec2 folded = up.z < 0.0 ? (1.0 - abs(up.yx)) * (step(0.0, up.xy) * 2.0 - 1.0) : up.xy;
    vec2 at = (folded * 0.5 + 0.5) * vec2(textureSize(crust, 0)) - 0.5, part = fract(at);
    ivec2 low = ivec2(floor(at));
    return mix(mix(state_of(low), state_of(low + ivec2(1, 0)), part.x),
               mix(state_of(low + ivec2(0, 1)), state_of(low + ivec2(1, 1)), part.x), part.y);
}

float line(float from_line, float pixels) {
    return clamp(pixels - abs(from_line) / max(fwidth(from_line), 1e-5), 0.0, 1.0);
}

void main() {
    float radius = length(place), squared = min(radius * radius, 1.0);
    vec3 up = axes * vec3(2.0 * place * sqrt(1.0 - squared), 1.0 - 2.0 * squared);
    float lit = clamp(1.0 - 0.62 * length(place - vec2(-0.3, 0.35)), 0.0, 1.0);
    vec3 colour = mix(NIGHT, land_colour, 0.12 + 0.55 * lit);

    // Rings round the ship's site, where the collapse will end.
    float from_haven = acos(clamp(dot(up, haven), -1.0, 1.0));
    colour += 0.1 * line(sin(from_haven * 6.0), 1.0) * (1.0 - squared * squared);
    float behind = from_haven - safe_angle;
    vec3 state = crust_at(up);
    state.x = max(state.x, step(0.0, behind) * crust_clock.z);
    colour = mix(colour, CRACKED, 0.55 * state.z);
    colour = mix(colour, GOING, state.y * (0.8 + 0.2 * sin(crust_clock.x * 9.0)));
    colour = mix(colour, GONE * (0.55 + 0.6 * lit), state.x);
    colour = mix(colour, FRONT, line(behind, 1.2) * 0.8);
    pixel = vec4(colour, 1.0) * clamp((1.0 - radius) / max(fwidth(radius), 1e-6), 0.0, 1.0);
}
