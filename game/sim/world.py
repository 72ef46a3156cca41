"""The world, which is all that the server knows about one round, and the hooks through which a mode rules it."""

from dataclasses import asdict, dataclass

import numpy as np

from game.core.kernels import Array, Table, inline, kernel, new_row, new_table
from game.planet.breaking.breaks import intact
from game.planet.planet import Planet, Site
from game.sim.birds.state import Flock
from game.sim.character.probe_result import ProbeResult
from game.sim.character.state import Character
from game.sim.combat.state import in_flight, new_combat, remove_bullets
from game.sim.command import Command
from game.sim.expedition.inventory import Savings
from game.sim.expedition.state import ExpeditionState, RoundStats
from game.sim.lag_compensation.history import new_history
from game.sim.lag_compensation.shooter import new_shooter_history
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import Archetype, MoveMode
from game.sim.pings.state import Pings
from game.sim.rules.zone_state import Zone
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning, packed


@dataclass(slots=True)
class Score:
    """One player's score in a round."""

    score: int = 0
    kills: int = 0
    deaths: int = 0
    captures: int = 0
    revives: int = 0  # of team mates
    banked: int = 0  # with the greed multipliers and the ship's bonus
    zone_points: int = 0  # for captures and holding. With `banked` and the next two, they add up to `score`
    bounty_points: int = 0
    crown_points: int = 0

    def add(self, other: "Score") -> None:
        for name, value in asdict(other).items():
            setattr(self, name, getattr(self, name) + value)


@inline
def is_living_player(character: Character) -> bool:
    return character.archetype == Archetype.PLAYER and character.mode != MoveMode.DEAD


@inline
def is_standing_player(character: Character) -> bool:
    """Alive, and not downed."""
    return is_living_player(character) and not character.downed


@kernel
def _list_living_players(slots: Array, characters: Table[Character], active_slots: Array) -> int:
    count = 0
    for slot in active_slots:
        if is_living_player(characters[slot]):
            slots[count] = slot
            count += 1
    return count


class World:
    def __init__(self, planet: Planet, tuning: Tuning, tick: int, end_tick: int | None) -> None:
        self.planet = intact(planet)
        self.tuning = tuning
        self.packed_tuning = packed(tuning)
        self.tick = tick  # the last one that was stepped
        self.end_tick = end_tick  # of the round; None if it never ends

        self.characters = new_table(Character, MAX_CHARACTERS)
        self.commands = new_table(Command, MAX_CHARACTERS)  # the input to the next step
        self.silent: Array = np.zeros(MAX_CHARACTERS, np.bool_)  # an input too: the slots whose client is not answering
        self.active_slots: Array = np.zeros(0, np.int64)  # the slots in use
        self.scores: dict[int, Score] = {}
        self.zones = new_table(Zone, len(planet.zones))
        self.mode = Mode()
        self.expedition: ExpeditionState | None = None  # that mode's state, which bots and recordings read too
        self.flocks = new_table(Flock, 0)
        self.pings = Pings()
        self.withdrawn: list[int] = []  # the slots whose bullets have been taken out of play since the last step began

        history, self.net_state_stream = new_history()
        self.combat = new_combat(history, authority=True)
        self.bullets, self.events = self.combat.bullets, self.combat.log  # the events are those of the last step
        self.shooter_history = new_shooter_history()
        self.probe_result = new_row(ProbeResult)  # scratch

    @property
    def is_over(self) -> bool:
        return self.end_tick is not None and self.tick >= self.end_tick

    def begin(self, mode: "Mode", rules: Rules, tick: int, round_ticks: int) -> None:
        self.mode, self.tick, self.end_tick = mode, tick, tick + round_ticks if mode.timed else None
        self.planet.collision.present[0].tick = tick
        mode.begin(self, rules)

    def living_players(self) -> Array:
        slots = np.empty(len(self.active_slots), np.int64)
        return slots[: _list_living_players(slots, self.characters, self.active_slots)]

    def vacate(self, slot: int) -> None:
        """Take a character, and its bullets, out of play."""
        self.characters[slot].archetype = Archetype.ABSENT
        self.active_slots = self.active_slots[self.active_slots != slot]
        if (owned := in_flight(self.bullets)["owner"] == slot).any():
            remove_bullets(self.bullets, owned)
            self.withdrawn.append(slot)


class Mode:
    """The rules of a round, as hooks that do nothing until they are overridden. game/sim/modes.py lists the modes.

    A mode is passed the world and must not keep it: a reference cycle would hold a whole planet in memory.
    """

    timed = True  # the round ends when its time is up

    def begin(self, world: World, rules: Rules) -> None: ...

    def join(self, world: World, slot: int, savings: Savings, stats: RoundStats) -> None:
        """A player has just entered the round. If they had left it, their character and `stats` are as they were."""

    def leave(self, world: World, slot: int) -> None:
        """A player's character is about to be removed."""

    def take_hits(self, world: World) -> None:
        """A crowded log is about to drop its hits. Apply those on whatever only this mode knows of."""

    def before_damage(self, world: World) -> None:
        """Once a tick. Hits that it adds to `world.events` are applied with those of bullets."""

    def after_damage(self, world: World) -> None:
        """Once a tick, when `world.events` holds its kills and captures."""

    def spawn_sites(self, world: World) -> Table[Site]:
        """Where a player may spawn now. There must be at least one."""
        return world.planet.spawns

    def is_over(self, world: World) -> bool:
        """Whether the round ends now, before its time is up."""
        return False

    def finish(self, world: World) -> None:
        """The round's last tick."""
