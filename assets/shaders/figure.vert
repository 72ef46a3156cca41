#include "figure.glsl"

void main() {
    pass_figure();
}
