// One row of numbers for each instance, as game/view/effects/batch.py uploads them.

uniform samplerBuffer rows;

#ifndef TEXELS_IN_ROW
#define TEXELS_IN_ROW 4
#endif

vec4 row(int texel) {
    return texelFetch(rows, gl_InstanceID * TEXELS_IN_ROW + texel);
}
