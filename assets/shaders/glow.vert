uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec4 p3d_Color;

out vec4 glow_colour;

void main() {
    glow_colour = p3d_Color * p3d_ColorScale;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
