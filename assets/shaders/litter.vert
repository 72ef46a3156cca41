// Tufts and pebbles sink into the ground with distance, so that none pops when its cell is left out.
#include "scenery.glsl"

uniform float litter_range;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

const float TALLEST = 0.9;

void main() {
    vec3 home = p3d_Vertex.xyz;
    float sunk = clamp((length(home - eye) / litter_range - 0.7) / 0.3, 0.0, 1.0);
    pass_scenery(home - normalize(home) * (TALLEST * sunk * sunk), p3d_Normal, p3d_Color, past_edge(home));
}
