#include "scenery.glsl"

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

void main() {
    pass_scenery(p3d_Vertex.xyz, p3d_Normal, p3d_Color, past_edge(p3d_Vertex.xyz));
}
