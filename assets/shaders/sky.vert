// One triangle that covers the screen, behind everything.
#include "world.glsl"

uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;

out vec3 sight;
flat out mat3 to_giant;

void main() {
    vec2 slopes = p3d_Vertex.xy / vec2(p3d_ProjectionMatrix[0][0], p3d_ProjectionMatrix[1][1]);
    sight = mat3(p3d_ViewMatrixInverse) * vec3(slopes, -1.0);

    // The ringed planet hangs across the sky from the sun, where the best-lit view is.
    vec3 up = normalize(eye);
    vec3 sunward = normalize(sun_direction - up * dot(sun_direction, up));
    vec3 giant = normalize(cross(up, sunward) * 0.98 - sunward * 0.2 + up * 0.27);
    vec3 right = normalize(cross(giant, up));
    to_giant = transpose(mat3(right, cross(right, giant), giant));

    gl_Position = vec4(p3d_Vertex.xy, 1.0, 1.0);
}
