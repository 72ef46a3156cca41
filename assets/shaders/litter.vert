// Tufts and pebbles sink into the ground with distance, so that none pops when its cell is left out.
#include "scenery.glsl"

uniform float litter_range;

const float TALLEST = 0.9;
const float BURNS_UP = 1.5;  // seconds after its plate has gone

void main() {
    vec3 home = p3d_Vertex.xyz, normal = p3d_Normal;
    float sunk = clamp((length(home - eye) / litter_range - 0.7) / 0.3, 0.0, 1.0), age = age_of(piece);
    vec3 position = home - normalize(home) * (TALLEST * sunk * sunk);
    if (age > BURNS_UP + 0.5) {
        pass_nothing();
        return;
    }
    if (age >= -warning_seconds) {
        position -= normalize(home) * (TALLEST * smoothstep(0.5, BURNS_UP, age));
        carry(position, normal, piece);
    }
    pass_scenery(position, normal, 0.0);
}
