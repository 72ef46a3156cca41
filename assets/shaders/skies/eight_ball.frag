// The planet that the billiard moon goes round. Its aspect is 1.
#include "sky_ball.glsl"

void main() {
    vec2 face = place - vec2(-0.12, 0.12);
    float upper = abs(length(face - vec2(0.0, 0.125)) - 0.105), lower = abs(length(face + vec2(0.0, 0.115)) - 0.13);
    float white = within(length(face) - 0.44) * (1.0 - within(min(upper, lower) - 0.035));
    vec3 paint = mix(vec3(0.12, 0.1, 0.2), vec3(1.0, 0.96, 0.88), white);
    paint_sky(vec4(polished(paint, ball_normal(place)), within(length(place) - 0.99)));
}
