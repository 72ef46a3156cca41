// One instance is a few particles of a spray, as game/view/effects/particles.py lays it out. The vertex's z numbers them.
in vec4 p3d_Vertex;

#define TEXELS_IN_ROW 6
#include "batch.glsl"
#include "stroke.glsl"

uniform float now;
uniform float drag;  // a second

const float TURN = 6.2831853;

// Four numbers from 0 to 1.
vec4 luck_of(uint key) {
    key = (key ^ (key >> 16u)) * 0x7FEB352Du;
    key = (key ^ (key >> 15u)) * 0x846CA68Bu;
    key ^= key >> 16u;
    return (vec4((uvec4(key) >> uvec4(0u, 8u, 16u, 24u)) & 255u) + 0.5) / 256.0;
}

vec3 travelled(vec3 velocity, vec3 sinking, float age) {
    float coasted = (1.0 - exp(-drag * age)) / drag;
    return velocity * coasted + sinking * (age - coasted);
}

void main() {
    vec4 source = row(0), push = row(1), colour = row(2), life = row(4), rest = row(5);
    float born = source.w, scatter = push.w, seconds = life.x, radius = life.y, growth = life.z, streak = life.w;
    float fall = rest.x, spread = rest.y, number = rest.z, seed = rest.w;

    vec4 luck = luck_of(uint(seed) * 64u + uint(p3d_Vertex.z));
    float vigour = seed > 0.0 ? 0.5 + 0.5 * luck.x : 1.0, stamina = seed > 0.0 ? 0.5 + 0.5 * luck.y : 1.0;
    float height = 2.0 * luck.z - 1.0;
    vec3 outwards = vec3(vec2(cos(TURN * luck.w), sin(TURN * luck.w)) * sqrt(1.0 - height * height), height);
    vec3 origin = source.xyz + outwards * spread, velocity = (outwards * scatter + push.xyz) * vigour;
    vec3 sinking = source.xyz * (-fall / max(length(source.xyz), 1.0));

    float age = now - born, share = age / max(seconds * stamina, 1e-3);
    colour.a *= p3d_Vertex.z < number && age >= 0.0 && share < 1.0 ? 1.0 - share * share : 0.0;
    radius *= vigour * mix(1.0, growth, share);
    pass_stroke(vec4(origin + travelled(velocity, sinking, age), radius),
                vec4(origin + travelled(velocity, sinking, max(age - streak, 0.0)), radius), colour, row(3));
}
