// Unlit: a display colour and its opacity. What exceeds 1 blooms.

in vec4 glow_colour;

out vec4 pixel;

void main() {
    pixel = glow_colour;
}
