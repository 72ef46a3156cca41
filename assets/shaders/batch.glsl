// One row of numbers for each instance, as game/view/effects/batch.py uploads them.

uniform samplerBuffer rows;

#ifndef TEXELS_IN_ROW
#define TEXELS_IN_ROW 4
#endif
#ifndef ROW
#define ROW gl_InstanceID
#endif

vec4 row(int texel) {
    return texelFetch(rows, ROW * TEXELS_IN_ROW + texel);
}
