// Ten moons, racked in a triangle. Its aspect is 1.
#include "sky_ball.glsl"

const float RADIUS = 0.2;

void main() {
    vec2 spot = vec2(9.0);
    float number = 0.0;
    for (int row = 0; row < 4; row++) {
        for (int seat = 0; seat <= row; seat++) {
            vec2 from_middle = (place - vec2(0.47 * (float(seat) - 0.5 * float(row)), 0.62 - 0.41 * float(row))) / RADIUS;
            if (length(from_middle) < length(spot)) {
                spot = from_middle;
                number = float(row * (row + 1) / 2 + seat);
            }
        }
    }
    vec3 hue = 0.58 + 0.42 * cos(number * 2.4 + vec3(0.0, 2.1, 4.2));
    float stripe = within(0.55 - abs(spot.y + 0.3 * spot.x)) * mod(number, 2.0);
    paint_sky(vec4(polished(mix(hue, vec3(0.95), stripe), ball_normal(spot)), within(length(spot) - 1.0)));
}
