// Unlit: a display colour and its opacity. What exceeds 1 blooms.

in vec4 glow_colour;

out vec4 pixel;

void main() {
    pixel = vec4(glow_colour.rgb, clamp(glow_colour.a, 0.0, 1.0));  // blending into a float buffer clamps nothing
}
