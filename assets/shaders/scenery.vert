// The pieces that are at rest.
#include "scenery.glsl"

void main() {
    if (is_at_rest(piece_texel(piece, TIMES))) {
        pass_scenery(p3d_Vertex.xyz, p3d_Normal, 0.0);
    } else {
        pass_nothing();
    }
}
