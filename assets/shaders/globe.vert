// The map's disc. Its row holds its place in the window, and the viewer's axes in the planet's coordinates.
#include "batch.glsl"

in vec4 p3d_Vertex;

out vec2 place;
flat out mat3 axes;
flat out float safe_angle;

void main() {
    place = p3d_Vertex.xy;
    axes = mat3(row(1).xyz, row(2).xyz, row(3).xyz);
    safe_angle = row(1).w;
    gl_Position = vec4(row(0).xy + place * row(0).zw, 0.0, 1.0);
}
