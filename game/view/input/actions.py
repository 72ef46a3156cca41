"""What each action is called, in the groups in which the list of keys and the settings show them."""

from game.client.controls import Control
from game.client.watching.cues import DIGITS, Cue
from game.view.input.bindings import Action, Pick, Show, Step, Switch

GROUPS: dict[str, dict[Action, str]] = {
    "Moving": {
        Step.FORWARD: "Forward",
        Step.LEFT: "Left",
        Step.BACK: "Back",
        Step.RIGHT: "Right",
        Control.JUMP: "Jump, vault, climb",
        Control.SPRINT: "Sprint; reel in",
        Control.CROUCH: "Crouch; slide",
        Control.CABLE: "Cable",
    },
    "Fighting": {
        Control.FIRE: "Fire",
        Control.AIM: "Aim",
        Control.RELOAD: "Reload",
        Control.NEXT_WEAPON: "Next weapon",
        Control.PREVIOUS_WEAPON: "Previous weapon",
        Control.LEAN_LEFT: "Lean left",
        Control.LEAN_RIGHT: "Lean right",
        Control.SWAP_SHOULDER: "Swap shoulder",
    },
    "Expedition": {
        Switch.MAP: "Map",
        Switch.SCOREBOARD: "Scoreboard",
        Switch.PICK_1: "First upgrade",
        Switch.PICK_2: "Second upgrade",
        Switch.PICK_3: "Third upgrade",
        Switch.CHAT: "Chat",
        Switch.TEAM_CHAT: "Team chat",
        Switch.HELP: "List of keys",
        Switch.MENU: "Menu",
    },
    "Weapons": {pick: f"Weapon {pick.value + 1}" for pick in Pick},
    "Looking inside": {
        Control.TOGGLE_GHOST: "Server ghost",
        Control.NEXT_LINK: "Simulated link",
        Switch.NET_GRAPH: "Net and frame graphs",
        Control.TOGGLE_PROBES: "Traversal probe",
        Control.NEXT_MIND: "A bot's mind",
        Control.TOGGLE_HITBOXES: "Hitboxes (range)",
        Control.NEXT_REWIND: "Rewind (range)",
        Control.TOGGLE_NEAR_MISS: "Near miss (range)",
        Control.TOGGLE_LEAD: "Lead (range)",
    },
    "Cameras": {
        Cue.DIRECTOR_CAMERA: "Director",
        Cue.FOLLOW_CAMERA: "Follow",
        Cue.ORBIT_CAMERA: "Orbit",
        Cue.FREE_CAMERA: "Free flight",
        Cue.PLANET_CAMERA: "Whole planet",
        Cue.NEXT_CAMERA: "Next camera",
        Cue.OWN_CAMERA: "Your own view",
    },
    "Camera moves": {
        Cue.RISE: "Up",
        Cue.SINK: "Down",
        Cue.HURRY: "Faster",
        Cue.ZOOM_IN: "Zoom in",
        Cue.ZOOM_OUT: "Zoom out",
    },
    "Whom to watch": {
        Cue.NEXT_PLAYER: "Next player",
        Cue.PREVIOUS_PLAYER: "Previous player",
        Cue.PICK_PLAYER: "Player ahead",
        Show.WATCH_PANEL: "List and settings",
        Cue.DIGIT_0: "Digit 0",
    },
    "Players' numbers": {cue: f"Digit {digit}" for cue, digit in DIGITS.items() if digit},
    "The picture": {
        Show.HIDE_HUD: "Hide the HUD",
        Show.SHOW_NAMES: "Names",
        Show.SHOW_CARGO: "Cargo",
        Show.SHOW_OUTLINES: "Outlines",
        Switch.SCREENSHOT: "Screenshot",
    },
}
TITLES = {action: title for group in GROUPS.values() for action, title in group.items()}
