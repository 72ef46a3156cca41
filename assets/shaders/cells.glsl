// Irregular cells that fill space: the Voronoi cells of a body-centred lattice, bent by zigzags. They cost no search.

// From 0 to 1 and back, in straight lines.
vec3 zigzag(vec3 x) {
    return abs(fract(x) * 2.0 - 1.0);
}

// How far `point` is from the wall of its cell, up to about 0.43; and the cell's luck, from 0 to 1.
vec2 cell_at(vec3 point) {
    point += (zigzag(point.yzx * 0.43) + zigzag(point.zxy * 1.7) * 0.2) * 0.45;
    vec3 within = abs(fract(point) - 0.5);
    bool is_odd = within.x + within.y + within.z > 0.75;
    vec3 middle = is_odd ? floor(point + 0.5) : floor(point) + 0.5;
    within = abs(point - middle);
    float wall = min(0.5 - max(within.x, max(within.y, within.z)), (0.75 - within.x - within.y - within.z) * 0.577);
    float luck = fract(dot(middle, vec3(0.6180, 0.7549, 0.5698)));
    return vec2(wall, fract(luck * (luck * 17.0 + 9.0)));
}

// The fraction of a pixel that a band covers. A band thinner than a pixel grows fainter, and so never breaks up.
float band(float from_middle, float half_width, float half_pixel) {
    return max(min(from_middle + half_pixel, half_width) - max(from_middle - half_pixel, -half_width), 0.0)
         / (2.0 * half_pixel);
}
