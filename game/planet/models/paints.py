"""The colours that props share."""

PAINT = 0.012  # how far trim stands off the surface that it decorates
BEACON = 0.45  # how much the top of a landmark glows

SNOW = 0xEEF4FF
ICE = 0x98C8F0
TIMBER = 0x74505C
BASALT = 0x54446C
IRON = 0x3C3050
FIRE = 0xFF6A20
IVORY = 0xE6DAC8
EBONY = 0x3A3060
GOLD = 0xD8A850
CRIMSON = 0xB83050
TEAL = 0x3C8CA0
PLUM = 0x7A4A94
LAMPLIGHT = 0xFFB860
ROSE = 0xD87898
