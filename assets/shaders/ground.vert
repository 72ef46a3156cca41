#include "ground.glsl"

void main() {
    pass_ground(p3d_Vertex.xyz, p3d_Normal, 0.0);
}
