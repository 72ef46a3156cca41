// Tufts and pebbles sink into the ground with distance, so that none pops when its cell is left out.
// They also wither on a plate that is warned, and so need not fall with it.
#include "scenery.glsl"

uniform float litter_range;

const float TALLEST = 0.9;

void main() {
    vec3 home = p3d_Vertex.xyz;
    float far = clamp((length(home - eye) / litter_range - 0.7) / 0.3, 0.0, 1.0);
    float withered = core_radius > 0.0 ? urgency(age_of(piece)) : at_front(home);
    float sunk = max(far, withered);
    pass_scenery(home - normalize(home) * (TALLEST * sunk * sunk), p3d_Normal, p3d_Color, 0.0);
    gl_Position = age_of(piece) < 0.0 ? gl_Position : NOWHERE;
}
