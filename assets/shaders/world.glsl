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
