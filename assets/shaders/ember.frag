in vec2 place;
in vec4 shine;

out vec4 pixel;

void main() {
    pixel = vec4(shine.rgb, 0.7) * (clamp(shine.a, 0.0, 1.0) * clamp(2.0 - 2.0 * length(place), 0.0, 1.0));
}
