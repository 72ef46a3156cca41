// What the stage tells every shader beneath `scene` and `glow`. Positions are the planet's; colours are sRGB.

uniform vec3 eye;
uniform float seconds;
uniform vec3 sun_direction;  // towards the sun
uniform vec3 sun_colour;
uniform vec3 ambient_colour;
uniform vec3 ground_colour;
uniform vec3 sky_zenith;
uniform vec3 sky_middle;
uniform vec3 sky_horizon;
uniform float limb_height;  // the sine of the angle up to the planet's edge: below zero
uniform float air;          // 1 on the ground, 0 in orbit
uniform float planet_radius;
uniform float ruin;         // the share of the round that has gone
uniform vec3 haven;         // the direction of the ship's site
uniform float safe_angle;   // the ground holds within this angle of `haven`
uniform float shattered;    // 0 while the planet is whole, 1 once its pieces have flown apart

// How many metres a point lies inside the collapse: below zero on safe ground.
float past_edge(vec3 position) {
    return (acos(clamp(dot(normalize(position), haven), -1.0, 1.0)) - safe_angle) * planet_radius;
}
