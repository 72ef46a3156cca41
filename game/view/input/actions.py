"""What each action is called, in the groups in which the list of keys and the settings show them."""

from game.client.controls import Control
from game.view.input.bindings import Action, Pick, Step, Switch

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
}
TITLES = {action: title for group in GROUPS.values() for action, title in group.items()}
