// Another chessboard, slowly turning. Its aspect is 1.
#include "sky_ball.glsl"

void main() {
    vec3 normal = ball_normal(place);
    float files = sin((atan(normal.x, normal.z + 1e-4) + seconds * 0.01) * 8.0);
    float ranks = sin(asin(clamp(normal.y, -1.0, 1.0)) * 8.0);
    vec3 paint = mix(vec3(0.95, 0.88, 0.8), vec3(0.62, 0.16, 0.3), within(files * ranks));
    paint_sky(vec4(polished(paint, normal), within(length(place) - 0.99)));
}
