uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;

out vec2 place;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    place = gl_Position.xy * 0.5 + 0.5;
}
