uniform sampler2D atlas;

in vec2 place;
flat in vec2 half_size;
flat in vec4 colour;
flat in vec4 form;  // the kind, and what that kind needs
flat in vec2 slant;  // of an arrow's side, or the sine and cosine of half an arc

out vec4 pixel;

const int LETTER = 0, BOX = 1, ARC = 2, ARROW = 3;
const vec3 SHADOW = vec3(0.04, 0.02, 0.12);

float inside(float distance_outside) {
    return clamp(0.5 - distance_outside, 0.0, 1.0);
}

float box(float corner, float outline) {
    vec2 beyond = abs(place) - half_size + corner;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
    return inside(outline > 0.0 ? abs(outside + outline * 0.5) - outline * 0.5 : outside);
}

// Clockwise from the top.
float arc(float thickness, float share) {
    float band = abs(length(place) - half_size.x + thickness * 0.5) - thickness * 0.5;
    vec2 from_middle = vec2(abs(dot(place, slant.yx)), dot(place, vec2(slant.x, -slant.y)));
    return inside(share < 1.0 ? max(band, from_middle.x * slant.y - from_middle.y * slant.x) : band);
}

// Pointing up.
float arrow() {
    return inside(max(dot(vec2(abs(place.x), place.y + half_size.y), slant), place.y - half_size.y));
}

void main() {
    int kind = int(form.x);
    float cover = 0.0, shadow = 0.0;
    if (kind == LETTER) {
        vec2 ink = texelFetch(atlas, ivec2(form.yz + place), 0).rg;  // letters lie on whole pixels
        cover = ink.r;
        shadow = ink.g * form.w;
    }
    else if (kind == BOX) cover = box(form.y, form.z);
    else if (kind == ARC) cover = arc(form.y, form.z);
    else if (kind == ARROW) cover = arrow();
    pixel = mix(vec4(SHADOW, 1.0) * shadow, vec4(colour.rgb, 1.0), cover) * colour.a;
}
