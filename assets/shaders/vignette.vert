// A tint towards the window's edges. The mesh has a hole where there is none, and its z is the strength.
#include "batch.glsl"

in vec4 p3d_Vertex;

out vec4 glow_colour;

void main() {
    glow_colour = vec4(row(0).rgb, 1.0) * (row(0).a * p3d_Vertex.z);
    gl_Position = vec4(p3d_Vertex.xy * sign(row(0).a), 0.0, 1.0);
}
