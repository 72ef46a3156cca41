uniform sampler2D atlas;

in vec2 place;
flat in vec2 half_size;
flat in vec4 colour;
flat in vec4 form;  // the kind, and what that kind needs

out vec4 pixel;

const int LETTER = 0, BOX = 1, ARC = 2, ARROW = 3;
const float TURN = 6.2831853;
const vec3 SHADOW = vec3(0.04, 0.02, 0.12);

float inside(float distance_outside) {
    return clamp(0.5 - distance_outside, 0.0, 1.0);
}

float ink(vec2 offset) {
    return texture(atlas, (form.yz + place + offset) / vec2(textureSize(atlas, 0))).r;
}

float box(float corner, float outline) {
    vec2 beyond = abs(place) - half_size + corner;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
    return inside(outline > 0.0 ? abs(outside + outline * 0.5) - outline * 0.5 : outside);
}

// Clockwise from the top.
float arc(float thickness, float share) {
    float radius = length(place);
    float band = abs(radius - half_size.x + thickness * 0.5) - thickness * 0.5;
    float from_middle = abs(fract(atan(place.x, -place.y) / TURN - share * 0.5 + 0.5) - 0.5);
    return inside(share < 1.0 ? max(band, (from_middle - share * 0.5) * TURN * radius) : band);
}

// Pointing up.
float arrow() {
    vec2 slope = normalize(vec2(2.0 * half_size.y, -half_size.x));
    return inside(max(dot(vec2(abs(place.x), place.y + half_size.y), slope), place.y - half_size.y));
}

void main() {
    int kind = int(form.x);
    float cover = 0.0, shadow = 0.0;
    if (kind == LETTER) {
        cover = ink(vec2(0.0));
        shadow = min(ink(vec2(-0.6, -1.4)) + ink(vec2(0.9, -0.3)) + ink(vec2(-0.5, 0.7)), 1.0) * form.w;
    }
    else if (kind == BOX) cover = box(form.y, form.z);
    else if (kind == ARC) cover = arc(form.y, form.z);
    else if (kind == ARROW) cover = arrow();
    pixel = mix(vec4(SHADOW, 1.0) * shadow, vec4(colour.rgb, 1.0), cover) * colour.a;
}
