// Each instance is many squares, which the vertex's z numbers, and each square has a row.

in vec4 p3d_Vertex;

#define ROW (gl_InstanceID * 32 + int(p3d_Vertex.z))
#include "batch.glsl"
