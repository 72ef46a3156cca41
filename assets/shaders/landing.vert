// Where a prop that is about to topple will lie.
uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out vec3 home;
out vec3 facing;

void main() {
    home = p3d_Vertex.xyz;
    facing = p3d_Normal;
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
