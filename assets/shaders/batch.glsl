// One row of numbers for each instance, as game/view/effects/batch.py uploads them.

uniform samplerBuffer rows;

const int TEXELS_IN_ROW = 4;

vec4 row(int texel) {
    return texelFetch(rows, gl_InstanceID * TEXELS_IN_ROW + texel);
}
