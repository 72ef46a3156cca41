#include "character.glsl"

in vec4 p3d_Vertex;
in vec4 p3d_Color;
in float part;
in float dye;

void main() {
    pass_figure(p3d_Vertex.xyz, vec3(0.0), p3d_Color, int(part), dye);
}
