#include "character.glsl"

void main() {
    pass_figure();
}
