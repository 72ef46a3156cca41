// The planet in pieces: each plate flies outwards, and tumbles round its own middle.
#include "ground.glsl"

uniform float swelling;  // from 0 to 1, before the pieces fly
uniform float adrift;    // seconds since they did

in vec3 plate;  // the direction of its middle

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

void main() {
    vec3 luck = fract(plate.yzx * 91.7 + plate.zxy * 37.3);
    vec3 axis = normalize(luck - 0.499), middle = plate * planet_radius * 0.9;
    float tumble = shattered * (0.5 + 2.0 * luck.y) + adrift * (0.03 + 0.08 * luck.z);
    float reach = 1.0 + swelling * (0.02 + 0.05 * luck.x) + shattered * (0.15 + 1.05 * luck.x);
    vec3 position = middle * reach + turned(p3d_Vertex.xyz - middle, axis, tumble) * (1.0 - 0.3 * shattered);
    float orbit = adrift * 0.015;
    pass_ground(turned(position, haven, orbit), turned(turned(p3d_Normal, axis, tumble), haven, orbit), swelling * 0.7);
}
