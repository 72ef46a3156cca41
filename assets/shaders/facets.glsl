// For fragment shaders of welded meshes, which have no normals: a corner is shared by all the faces that meet there.

in vec3 from_eye;  // far more exact than a place on the planet

vec3 facet_normal() {
    vec3 normal = cross(dFdx(from_eye), dFdy(from_eye)) * 1e8;  // or its square could be too small to hold
    return normalize(faceforward(normal, from_eye, normal) + 1e-15);
}
