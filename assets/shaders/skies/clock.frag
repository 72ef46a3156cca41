// A moon that is one dial of a chess clock. Its hands run backwards. Its aspect is 1.
#include "sky_feature.glsl"

// The distance to a hand that has made so many turns.
float hand(float turns, float reach) {
    vec2 way = vec2(sin(turns * 6.2832), cos(turns * 6.2832));
    return length(place - way * clamp(dot(place, way), -0.1, reach));
}

void main() {
    float span = length(place);
    float hour = abs(fract(atan(place.x, place.y + 1e-5) * 1.9099 + 0.5) - 0.5) * span;
    float marks = within(max(hour - 0.06, abs(span - 0.72) - 0.08));
    float hands = within(min(hand(-seconds / 60.0, 0.66) - 0.025, hand(0.3 - ruin, 0.45) - 0.045));
    vec3 dial = mix(vec3(1.02, 0.96, 0.84), sky_middle, max(marks, hands));
    paint_sky(vec4(mix(vec3(0.85, 0.62, 0.3), dial, within(span - 0.88)), within(span - 0.98)));
}
