"""The client's copy of the expedition's state on one planet, kept up by messages and events."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from game.client.expedition.frame import ExpeditionFrame, Meteor, Wave
from game.core.kernels import Table, new_row, new_table
from game.core.scalars import ramp
from game.core.text import MAX_NAME, clean
from game.core.vec import Vec3, vec
from game.planet.baked import extraction_points_of
from game.planet.planet import Planet
from game.protocol.cast import MAX_AWARD_TEXT, Award
from game.protocol.expedition import (
    MAX_STORY_LINE,
    NO_RESULTS,
    Ending,
    Fuel,
    InventoryUpdate,
    Pickups,
    Results,
    SaveStatus,
)
from game.protocol.messages import NewRound, Welcome
from game.protocol.prizes import Prizes
from game.protocol.travel import Intermission, Manifest, StarMap
from game.sim.character.state import Character
from game.sim.events import Event, EventKind
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.expedition.state import points_in_use
from game.sim.expedition.timeline import Timeline
from game.sim.limits import TICK, TICK_RATE

_MAX_METEORS = 16384  # on their way: two minutes' worth on the fullest server
_SHOWN_METEORS = 256  # the soonest
_NO_ONE = new_row(Character)

Replicated = Pickups | InventoryUpdate | Results | Manifest | StarMap | Intermission | Fuel | Ending | Prizes


class ExpeditionReplica:
    def __init__(self, welcome: Welcome, round_: NewRound, end_tick: int, planet: Planet) -> None:
        self._rules, self._mode = replace(round_.modifiers.rules(welcome.rules), stage=round_.stage), welcome.mode
        self._planet_number = round_.planet_number
        self._timeline = Timeline(round_.start_tick, end_tick, self._rules.expedition, planet.radius)
        self._timeline.set_quaking(planet.collision.present[0].quaking)
        self._extraction_points = points_in_use(extraction_points_of(planet), self._rules)
        self._rows = new_table(Pickup, MAX_PICKUPS)
        self._pickups = self._rows[:0]
        self._meteors: list[tuple[float, Vec3]] = []  # the tick of the strike, and its place
        self._waves: dict[int, Wave] = {}
        self._inventory = InventoryUpdate(Inventory(), SaveStatus.SAVING)
        self._manifest = Manifest([], end_tick)
        self._star_map: StarMap | None = None
        self._intermission: Intermission | None = None
        self._results = NO_RESULTS
        self._fuel: Fuel | None = None
        self._ending: Ending | None = None
        self._prizes = Prizes()

    @property
    def departure(self) -> int:
        """The tick at which the round ends."""
        return min(self._manifest.departure, self._timeline.end)

    def read(self, message: Replicated) -> None:
        if isinstance(message, Pickups):
            for pickup in message.rows:
                self._rows[pickup.row] = pickup.value, pickup.kind, pickup.expires, pickup.position
            self._pickups = self._rows[np.flatnonzero(self._rows["value"])]
        elif isinstance(message, InventoryUpdate):
            self._inventory = message
        elif isinstance(message, Results):
            rows = [replace(row, name=clean(row.name, MAX_NAME)) for row in message.rows]
            self._results = replace(message, rows=rows, awards=list(map(_cleaned, message.awards)))
        elif isinstance(message, Manifest):
            self._manifest = message
        elif isinstance(message, Fuel):
            self._fuel = message
        elif isinstance(message, Prizes):
            self._prizes = message
        elif isinstance(message, Ending):
            self._ending = replace(message, story=[clean(line, MAX_STORY_LINE) for line in message.story])
        elif isinstance(message, StarMap):
            self._star_map = message
        elif self._star_map:
            self._intermission = message

    def note(self, events: Table[Event], tick: int) -> None:
        """Take the warnings of meteors and waves as they arrive, without waiting for the view time to reach them."""
        for event in events[events["kind"] == EventKind.METEOR][: _MAX_METEORS - len(self._meteors)]:
            self._meteors.append((tick + event.seconds * TICK_RATE, vec(event.position)))
        for event in events[events["kind"] == EventKind.WAVE]:
            before, ends = self._waves.get(int(event.target)), tick + event.seconds * TICK_RATE
            troops = before.troops + 1 if before and before.ends > tick else 1
            self._waves[int(event.target)] = Wave(vec(event.position), tick, troops, ends if event.seconds else 0.0)

    def forget(self) -> None:
        """Discard meteors, waves and the intermission after a seek. Pickups stay until they are read again."""
        self._meteors, self._waves, self._intermission = [], {}, None

    def expedition(self, me: Character | None, tick: float, paused: bool) -> ExpeditionFrame:
        self._meteors = [meteor for meteor in self._meteors if meteor[0] > tick]
        self._waves = {slot: wave for slot, wave in self._waves.items() if wave.ends > tick}
        end, is_aboard = self.departure, me is not None and bool(me.aboard)
        return ExpeditionFrame(
            rules=self._rules,
            mode=self._mode,
            planet_number=self._planet_number,
            timeline=self._timeline,
            tick=tick,
            extraction_points=self._extraction_points,
            pickups=self._pickups,
            meteors=[Meteor(place, (strike - tick) * TICK) for strike, place in self._meteors[:_SHOWN_METEORS]],
            inventory_update=self._inventory,
            crew=self._manifest.aboard,
            departure=end,
            burst=ramp(tick, end, end + self._rules.expedition.burst_seconds * TICK_RATE) if tick >= end else None,
            intermission=self._intermission if is_aboard or tick >= end else None,
            star_map=self._star_map,
            results=self._results,
            paused=paused,
            waves=self._waves,
            fuel=self._fuel,
            ending=self._ending if tick >= end else None,
            crown=self._prizes.crown,
            wanted=self._prizes.wanted,
            **player_fields(_NO_ONE if me is None else me),
        )


def _cleaned(award: Award) -> Award:
    title, reason = clean(award.title, MAX_AWARD_TEXT), clean(award.reason, MAX_AWARD_TEXT)
    return Award(title, clean(award.name, MAX_NAME), award.team, reason)


def player_fields(me: Character) -> dict[str, Any]:
    """The fields of an ExpeditionFrame that belong to one player."""
    return {
        "cargo": int(me.cargo),
        "extraction": float(me.extraction) or None,
        "dropping": bool(me.flight.dropping),
        "aboard": bool(me.aboard),
    }
