// One triangle that covers the screen, behind the ship and before everything else.

uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;

out vec3 sight;

const float DISTANCE = 90.0;

void main() {
    vec2 slopes = p3d_Vertex.xy / vec2(p3d_ProjectionMatrix[0][0], p3d_ProjectionMatrix[1][1]);
    sight = mat3(p3d_ViewMatrixInverse) * vec3(slopes, -1.0);
    vec4 clip = p3d_ProjectionMatrix * vec4(0.0, 0.0, -DISTANCE, 1.0);
    gl_Position = vec4(p3d_Vertex.xy, clip.z / clip.w, 1.0);
}
