#include "squares.glsl"
#include "stroke.glsl"

void main() {
    pass_stroke(row(0), row(1), row(2), row(3));
}
