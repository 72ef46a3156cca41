#include "player.glsl"

void main() {
    pass_player();
}
