in vec2 place;
flat in vec4 colour;
flat in vec2 style;  // the hole's fraction of the radius; the angle over which it trails off clockwise, or 0

out vec4 pixel;

const float TURN = 6.2831853;

void main() {
    float radius = length(place), hole = style.x;
    float blur = max(1.5 * fwidth(radius), 1e-6);  // outside any branch, where a derivative is undefined
    float cover = hole > 0.0
        ? smoothstep(hole, 1.0, radius) * smoothstep(0.0, blur, 1.0 - radius)
        : 1.0 - smoothstep(0.35, 1.0, radius);
    if (style.y > 0.0 && radius > 0.0) cover *= max(1.0 - mod(atan(place.y, place.x), TURN) / style.y, 0.0);
    pixel = vec4(colour.rgb, 1.0) * (colour.a * cover);
}
