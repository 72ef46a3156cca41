// One triangle that covers the screen, behind everything.

uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;

out vec3 sight;

void main() {
    vec2 slopes = p3d_Vertex.xy / vec2(p3d_ProjectionMatrix[0][0], p3d_ProjectionMatrix[1][1]);
    sight = mat3(p3d_ViewMatrixInverse) * vec3(slopes, -1.0);
    gl_Position = vec4(p3d_Vertex.xy, 1.0, 1.0);
}
