// A planet from an old replay, on which everything stays at rest.
#include "scenery.glsl"

void main() {
    pass_scenery(p3d_Vertex.xyz, p3d_Normal, burnt_colour(), 0.0);
}
