// An opaque projectile in flight. Its row holds its place and its three axes, whose length is its scale.
#include "batch.glsl"
#include "surface.glsl"

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

void main() {
    mat3 axes = mat3(row(1).xyz, row(2).xyz, row(3).xyz);
    pass_surface(row(0).xyz + axes * p3d_Vertex.xyz, axes * p3d_Normal / max(length(axes[0]), 1e-6), p3d_Color);
}
