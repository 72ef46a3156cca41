// The pieces that are at rest.
#include "scenery.glsl"

void main() {
    pass_scenery(p3d_Vertex.xyz, p3d_Normal, p3d_Color, 0.0);
    // A choice, and not a branch round it all, which costs a software renderer a tenth more.
    gl_Position = is_at_rest(piece_texel(piece, TIMES)) ? gl_Position : NOWHERE;
}
