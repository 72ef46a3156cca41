#include "surface.glsl"

uniform mat4 p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

void main() {
    pass_surface((p3d_ModelMatrix * p3d_Vertex).xyz, mat3(p3d_ModelMatrix) * p3d_Normal, p3d_Color * p3d_ColorScale);
}
