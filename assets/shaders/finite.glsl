// A float buffer keeps NaN, infinity and negative numbers, and the blur would spread one such pixel over a large square.
// What `clamp` makes of NaN is up to the driver, but this form of `mix` selects, and ignores what it does not select.
vec3 finite(vec3 colour, float most) {
    return min(mix(vec3(0.0), colour, greaterThan(colour, vec3(0.0))), most);
}
