// Where each piece of the planet is drawn, from the times in game/view/breaking/timetable.py.
#include "world.glsl"

uniform sampler2D pieces;
uniform vec4 piece_clock;

#define round_seconds piece_clock.x
#define warning_seconds piece_clock.y
#define swelling piece_clock.z  // from 0 to 1, before the burst throws the pieces
#define adrift piece_clock.w    // seconds since it did

// A piece's texels.
const int TIMES = 0;   // when it begins, stirs and goes; and its carrier, which is what it falls with
const int PLACE = 1;   // its centre and its radius
const int TOPPLE = 2;  // the axis and the angle
const int CRACKS = 3;  // when a plate's first show

const vec4 NOWHERE = vec4(0.0, 0.0, 2.0, 1.0);

vec4 piece_texel(float index, int texel) {
    int number = int(index + 0.5);
    return texelFetch(pieces, ivec2((number & 255) * 4 + texel, number >> 8), 0);
}

bool is_at_rest(vec4 times) {
    return times.x <= round_seconds && round_seconds < times.y;
}

// Seconds since a piece went: below zero until then.
float age_of(float index) {
    return max(round_seconds - piece_texel(index, TIMES).z, -1000.0);
}

// From 0 as the warning begins to 1 as the piece goes.
float urgency(float age) {
    return clamp(1.0 + age / warning_seconds, 0.0, 1.0);
}

vec3 luck_of(float index) {
    return fract(index * vec3(0.6180, 0.7549, 0.5698) + vec3(0.13, 0.47, 0.71));
}

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

// It drops faster than whoever stood on it, so that it is never taken for ground. Then it wallows in the core.
// Returns where its middle is.
vec3 fall(inout vec3 position, inout vec3 normal, vec4 place, vec3 luck, float age) {
    vec3 up = normalize(place.xyz), pivot = place.xyz - up * (0.4 * place.w);
    float fallen = 1.0 - exp(-pow(age / 1.5 + 1e-6, 1.6)), drowned = smoothstep(6.0, 9.0, age);
    float drop = (length(place.xyz) - core_radius - 10.0) * fallen + 1.2 * age + 8.0 * drowned;
    // No edge rises above where it was.
    float tilt = min(drop / (place.w + 9.0), 1.0) * (0.25 + 0.85 * luck.y * luck.y) + 0.05 * age;
    vec3 axis = normalize(cross(up, luck - 0.499) + up * (0.3 * luck.z - 0.15));
    float scale = (1.0 - 0.22 * fallen) * (1.0 - drowned * drowned);
    position = pivot - up * drop + turned(position - pivot, axis, tilt) * scale;
    normal = turned(normal, axis, tilt);
    return pivot - up * drop;
}

// The burst: what lies round `middle` flies outwards, and tumbles.
void fly(inout vec3 position, inout vec3 normal, vec3 middle, vec3 luck) {
    vec3 axis = normalize(luck - 0.499);
    float tumble = shattered * (0.5 + 2.0 * luck.y) + adrift * (0.03 + 0.08 * luck.z), orbit = adrift * 0.015;
    float reach = 1.0 + swelling * (0.03 + 0.07 * luck.x) + shattered * (0.15 + 1.05 * luck.x);
    vec3 flown = middle * reach + turned(position - middle, axis, tumble) * (1.0 - 0.3 * shattered);
    position = turned(flown, haven, orbit);
    normal = turned(turned(normal, axis, tumble), haven, orbit);
}

// Move a vertex with a plate or a floating prop, which shudders, falls, or flies in the burst.
void carry(inout vec3 position, inout vec3 normal, float carrier) {
    vec4 place = piece_texel(carrier, PLACE);
    vec3 luck = luck_of(carrier), middle = place.xyz * 0.95;
    float age = age_of(carrier);
    if (age >= 0.0) {
        middle = fall(position, normal, place, luck, age);
    } else if (age >= -warning_seconds) {
        position += sin(mod(age, 60.0) * vec3(41.0, 53.0, 47.0) + luck * 6.0) * (0.012 + 0.04 * urgency(age));
    }
    if (swelling > 0.0) fly(position, normal, middle, luck);
}
