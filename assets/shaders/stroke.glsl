// A line with round ends between two points of the world, laid out on the screen so that it looks right end-on too.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec3 window_size;

out vec2 place;  // in pixels, along the line and across it
flat out vec3 outline;  // the two radii and the length, in pixels
flat out vec2 depths;
flat out vec4 colour;
flat out vec4 style;

const float NEAREST = 0.15;
const float WIDEST = 3.0;  // in half windows; further out, a line is so stretched that its depth goes wrong

// Cut off what lies on the negative side of a plane, given how far each end is from it. False if nothing is left.
bool cut(inout vec4 ends[2], float first, float second) {
    if (max(first, second) < 0.0) return false;
    if (first < 0.0) ends[0] = mix(ends[0], ends[1], first / (first - second));
    if (second < 0.0) ends[1] = mix(ends[0], ends[1], first / (first - second));
    return true;
}

// Each end is a point and a radius.
void pass_stroke(vec4 from, vec4 to, vec4 paint, vec4 brush) {
    vec4 ends[2] = vec4[2](p3d_ModelViewProjectionMatrix * vec4(from.xyz, 1.0),
                           p3d_ModelViewProjectionMatrix * vec4(to.xyz, 1.0));
    colour = paint;
    style = brush;
    bool seen = paint.a > 0.0 && cut(ends, ends[0].w - NEAREST, ends[1].w - NEAREST);
    for (int side = 0; side < 4 && seen; side++) {
        vec4 plane = vec4(side == 0, side == 1, 0.0, WIDEST) - vec4(side == 2, side == 3, 0.0, 0.0);
        seen = cut(ends, dot(plane, ends[0]), dot(plane, ends[1]));
    }
    if (!seen) {
        place = depths = vec2(1.0);
        outline = vec3(1.0);
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
        return;
    }
    depths = vec2(ends[0].w, ends[1].w);

    vec2 half_window = window_size.xy * 0.5;
    float pixels_per_metre = length(p3d_ProjectionMatrix[0].xyz) * half_window.x;
    float least_radius = style.w;
    vec2 radii = max(vec2(from.w, to.w) * pixels_per_metre / depths, least_radius);
    vec2 start = ends[0].xy / depths.x * half_window;
    vec2 path = ends[1].xy / depths.y * half_window - start;
    outline = vec3(radii, max(length(path), 0.001));
    vec2 along = outline.z > 0.01 ? path / outline.z : vec2(1.0, 0.0);

    int end = p3d_Vertex.x > 0.0 ? 1 : 0;
    // A long line's quad tapers with it, and so shades fewer pixels. It must still hold the round ends.
    float widest = max(radii.x, radii.y);
    vec2 reach = vec2(radii[end], outline.z > 8.0 * widest ? radii[end] + 0.15 * widest : widest) + 1.0;
    place = vec2(float(end) * outline.z, 0.0) + p3d_Vertex.xy * reach;
    vec2 pixel = start + along * place.x + vec2(-along.y, along.x) * place.y;
    gl_Position = vec4(pixel / half_window, ends[end].z / ends[end].w, 1.0);
}
