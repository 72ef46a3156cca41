"""What a player has chosen. Each field's description is its comment in the settings file."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct, inspect

from game.client.app.destinations import DifficultyName, SoloMode
from game.tuning.cast.wardrobe import CAST, DEFAULT_CHARACTER, HATS, NO_HAT

if TYPE_CHECKING:
    _CharacterKey = str
    _HatKey = str
else:  # so that a mistake in the file is answered with the choices
    _CharacterKey, _HatKey = Literal[*CAST], Literal[NO_HAT, *HATS]

LEAST_WINDOW, LARGEST_WINDOW = (320, 180), (9999, 9999)

WindowSize = tuple[
    Annotated[int, Meta(ge=LEAST_WINDOW[0], le=LARGEST_WINDOW[0])],
    Annotated[int, Meta(ge=LEAST_WINDOW[1], le=LARGEST_WINDOW[1])],
]
QualityName = Literal["low", "medium", "high"]
KeyMode = Literal["hold", "toggle"]
_Name = Annotated[str, Meta(extra={"snake_case": True})]  # a file may have `Page Up` for `page_up`
Keymap = dict[_Name, list[_Name]]  # each action's keys or buttons
FITTED = "window_size", "quality"  # the game fits these to the computer, for as long as the player has not chosen


class Preferences(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(description="What other players call you")] = "Alice"
    character: Annotated[_CharacterKey, Meta(description="Who you look like")] = DEFAULT_CHARACTER
    hat: Annotated[_HatKey, Meta(description="It is worn only once its feat is done")] = NO_HAT
    field_of_view: Annotated[float, Meta(ge=60, le=120, description="Degrees across a 16:9 window")] = 90.0
    hud_scale: Annotated[float, Meta(ge=0.7, le=1.15, description="The size of the HUD")] = 1.0
    shake: Annotated[float, Meta(ge=0, le=1, description="How much the camera shakes")] = 1.0
    flashes: Annotated[float, Meta(ge=0, le=1, description="How brightly the screen flashes")] = 1.0
    colour_blind: Annotated[bool, Meta(description="Team colours that are safe for colour-blind eyes")] = False
    ghost: Annotated[bool, Meta(description="On a link that lags, show where the server has you now")] = True

    fullscreen: Annotated[bool, Meta(description="Fill the screen, at the desktop's resolution")] = False
    window_size: Annotated[WindowSize, Meta(description="Width and height when not in full screen")] = (1280, 720)
    quality: Annotated[QualityName, Meta(description="Shadows, bloom and detail: low, medium or high")] = "medium"
    render_scale: Annotated[float, Meta(ge=0.4, le=1, description="Less draws the world faster, and softer")] = 1.0
    vsync: Annotated[bool, Meta(description="No tearing, but a little more lag. Holds from the next start")] = True
    frame_cap: Annotated[int, Meta(ge=20, le=500, description="The most frames to draw in a second")] = 240

    master_volume: Annotated[float, Meta(ge=0, le=1, description="The volume of everything")] = 0.8
    effects_volume: Annotated[float, Meta(ge=0, le=1, description="The volume of the world and the menus")] = 1.0
    music_volume: Annotated[float, Meta(ge=0, le=1, description="The volume of the music")] = 0.7

    mouse_speed: Annotated[float, Meta(ge=0.05, le=5, description="How fast the mouse turns you")] = 1.0
    aiming_speed: Annotated[float, Meta(ge=0.1, le=1, description="The share of your turning left while aiming")] = 0.6
    invert_mouse: Annotated[bool, Meta(description="Pushing the mouse forward looks down")] = False
    gamepads: Annotated[bool, Meta(description="Gamepads that are plugged in can play")] = True
    stick_speed: Annotated[float, Meta(ge=0.2, le=3, description="How fast the right stick turns you")] = 1.0
    dead_zone: Annotated[float, Meta(ge=0, le=0.5, description="How far a stick moves before it counts")] = 0.15
    invert_stick: Annotated[bool, Meta(description="Pushing the right stick forward looks down")] = False

    sprint_mode: Annotated[KeyMode, Meta(description="Hold the key to sprint, or toggle it with a press")] = "hold"
    crouch_mode: Annotated[KeyMode, Meta(description="Hold the key to crouch, or toggle it with a press")] = "hold"
    aim_mode: Annotated[KeyMode, Meta(description="Hold the key to aim, or toggle it with a press")] = "hold"
    stick_slowdown: Annotated[
        float, Meta(ge=0, le=0.8, description="How much the right stick slows near an enemy whom you can see")
    ] = 0.4
    captions: Annotated[bool, Meta(description="Name each warning sound, with an arrow to where it is")] = False
    pad_keyboard: Annotated[bool, Meta(description="A gamepad types on a keyboard on the screen")] = True

    position_smoothing: Annotated[
        float, Meta(ge=0, le=1, description="How softly a watcher's camera moves, from not at all to cinematic")
    ] = 0.35
    rotation_smoothing: Annotated[float, Meta(ge=0, le=1, description="How softly a watcher's camera turns")] = 0.3
    zoom_smoothing: Annotated[float, Meta(ge=0, le=1, description="How softly a watcher's camera zooms")] = 0.5
    camera_speed: Annotated[float, Meta(ge=0.1, le=4, description="How fast the keys move a watcher's camera")] = 1.0
    camera_field_of_view: Annotated[
        float, Meta(ge=30, le=110, description="A watcher's, in degrees across a 16:9 window")
    ] = 80.0
    show_names: Annotated[bool, Meta(description="A watcher sees each player's number, name and health")] = True
    show_cargo: Annotated[bool, Meta(description="A watcher sees what each player carries")] = False
    show_outlines: Annotated[bool, Meta(description="A watcher sees players through props and the planet")] = False

    record_solo: Annotated[bool, Meta(description="Record solo games, to watch them later")] = True
    replay_megabytes: Annotated[
        int, Meta(ge=50, le=100_000, description="The most disk that those may use; the oldest go first")
    ] = 1000

    solo_mode: Annotated[SoloMode, Meta(description="Your last choice under Play: ffa (rivals) or coop")] = "ffa"
    difficulty: Annotated[DifficultyName, Meta(description="And its difficulty: easy, normal or hard")] = "normal"
    last_address: Annotated[str, Meta(description="The server that you joined last")] = ""
    hints_obeyed: Annotated[list[str], Meta(description="Hints that are no longer shown")] = []

    keys: Annotated[Keymap, Meta(description="Keys go by their place on a US keyboard; mouse1 is a left click")] = {}
    pad: Annotated[Keymap, Meta(description="Gamepad buttons")] = {}


_FIELDS: dict[str, Any] = {field.name: field.type for field in inspect.type_info(Preferences).fields}  # type: ignore[attr-defined]


def description_of(name: str) -> str:
    return str(_FIELDS[name].extra_json_schema["description"])


def bounds_of(name: str) -> tuple[float, float] | None:
    """The range of a numeric setting, or None for any other."""
    kind = _FIELDS[name].type
    return (kind.ge, kind.le) if hasattr(kind, "ge") else None
