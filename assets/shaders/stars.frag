in vec2 place;
in vec4 shine;

out vec4 pixel;

void main() {
    pixel = vec4(shine.rgb, shine.a * clamp(1.5 - 1.5 * length(place), 0.0, 1.0));
}
