"""People with no client: their frames are cut from the server's world by the server's own rules of visibility.

A round of eight then costs a seventh as much as with real clients. There is no prediction or interpolation, as if the
link had no delay, and no near-miss sweep. Frames have no bones, bullets, birds or boss, which no strategy reads.
"""

import numpy as np

from game.client.expedition.frame import ExpeditionFrame, Meteor
from game.client.expedition.replica import player_fields
from game.client.frame import HudState, PosedPin, Scene, Viewpoint
from game.core.kernels import kernel, new_row, new_table
from game.core.vec import ZERO, store, vec
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.horizon import horizon_of, open_horizon
from game.protocol.expedition import NO_RESULTS, Choose, InventoryUpdate, SaveStatus
from game.protocol.pins import Pin, place_of
from game.server.expedition.service import fuel_of
from game.server.replication.pickups import review_pickups
from game.server.replication.relevancy import place_pins
from game.server.replication.visibility import Eyes, Senses, add_eyes, can_perceive, load_footprints, presence_of
from game.sim.birds.sample import BirdFlight, PosedBird
from game.sim.expedition import upgrades
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, NOBODY, SNAPSHOT_TICKS, TICK, TICK_RATE
from game.sim.net_state import MoveMode, root_of
from game.sim.posed_character import PosedCharacter
from game.sim.rules.zones import is_in_zone
from game.tuning.loading import load_camera_settings
from game.tuning.tuning import packed
from netcode.replication.entities import RING
from tests.support.people.person import Hands, is_time_to_look

_NO_BIRDS = new_table(PosedBird, 0)
_NO_VIEWPOINT = Viewpoint(ZERO, ZERO, ZERO, 0.0, 0.0)
_ALARM_TICKS = 3 * TICK_RATE


class DirectSeats:
    def __init__(self, world, director, seats, people, mode):
        """`seats` are all in the round, and `people` those of them by slot whom no bot plays."""
        self._world, self._seats, self._people, self._mode = world, seats, dict(people), mode
        self._senses = Senses(
            horizon_of(world.planet), load_footprints(), packed(load_camera_settings()), world.planet.collision
        )
        self._eyes = new_row(Eyes)
        self._known = {slot: new_table(Pickup, MAX_PICKUPS) for slot in people}
        self._posed, self._all_pins = new_table(PosedCharacter, MAX_CHARACTERS), new_table(Pin, MAX_SEATS)
        self._pins, self._players, self._alarmed = new_table(PosedPin, MAX_SEATS), {}, -_ALARM_TICKS
        self._hands = Hands(world, director)
        self._unarmed = [slot for slot, person in people.items() if not person.strategy.plan.fires]
        self._fire = world.commands["presses"]["fire"]
        for slot, person in people.items():
            person.take_seat(self._hands, slot, int(world.characters[slot].team))

    def think(self):
        """Write the people's commands for the next step."""
        world = self._world
        if world.tick % BREAK_TICKS == 1:
            open_horizon(self._senses.horizon, world.planet.pieces, world.planet.collision)
        if is_time_to_look(world.tick):
            self._look()
        self._hands.act(world.tick < self._alarmed + _ALARM_TICKS)
        for slot in self._unarmed:
            self._fire[slot] = 0

    def _look(self):
        world, expedition = self._world, self._world.expedition
        if (world.flocks["birds"]["flight"] == BirdFlight.WARNING).any():
            self._alarmed = world.tick
        for slot in [slot for slot in self._people if world.characters["aboard"][slot]]:
            self._hands.dismiss(slot)
            del self._people[slot]
        self.publish()
        for slot, person in self._people.items():
            scene = self.scene_of(slot)
            person.look(scene, world.tick)
            if answer := person.answer(scene.expedition):
                if isinstance(answer, Choose):
                    upgrades.choose(world, expedition, slot, answer.key, answer.replaces)
                else:
                    upgrades.decline(world, expedition, slot, answer.offer)

    def publish(self):
        """Renew what is the same in every frame."""
        world, expedition = self._world, self._world.expedition
        marks = (NOBODY if slot is None else slot for slot in (expedition.crown.wearer, expedition.wanted))
        place_pins(self._all_pins, world.characters, float(expedition.rules.expedition.banking.marked_from), *marks)
        self._players = {seat.slot: seat.standing({}) for seat in self._seats}

    def scene_of(self, slot):
        """Its tables last until the next call."""
        world, expedition, tick = self._world, self._world.expedition, self._world.tick
        me, used, tuning = world.characters[slot], expedition.rows_used, world.packed_tuning
        self._eyes.count = 0
        add_eyes(self._eyes, me, SNAPSHOT_TICKS * TICK, self._senses, tuning)
        known = self._known[slot][:used]
        review_pickups(np.arange(used), known, expedition.pickups[:used], self._eyes, self._senses)
        tables = (
            self._posed,
            self._pins,
            world.combat.history.net_states[tick % RING],
            self._all_pins,
            world.active_slots,
        )
        shown, pinned, zone = _cut(*tables, slot, self._eyes, self._senses, world.zones, world.planet.zones, tuning)
        frame = ExpeditionFrame(
            rules=expedition.rules, mode=self._mode, planet_number=1, timeline=expedition.timeline, tick=tick,
            extraction_points=expedition.extraction_points, pickups=known,
            meteors=[Meteor(place, (lands - tick) * TICK) for lands, place in expedition.meteors],
            inventory_update=InventoryUpdate(expedition.inventories[slot], SaveStatus.PARTY), crew=[],
            departure=world.end_tick, burst=None, intermission=None, star_map=None, results=NO_RESULTS, paused=False,
            fuel=fuel_of(expedition), crown=expedition.crown, wanted=expedition.wanted, **player_fields(me),
        )  # fmt: skip
        characters = self._posed[:shown]
        hud = HudState(
            health=float(me.vitals.health),
            respawn_seconds=0.0 if me.mode == MoveMode.DEAD else None,
            bleed_seconds=int(me.bleeding.ticks_left) * TICK if me.downed else None,
            zone=None if zone < 0 else zone,
        )
        return Scene(
            planet=world.planet, tuning=world.tuning, viewpoint=_NO_VIEWPOINT, slot=slot, characters=characters,
            ghost=None, ghost_opacity=0.0, tracers=None, events=None, zones=world.zones, players=self._players, hud=hud,
            net=None, planet_tick=tick, birds=_NO_BIRDS, pins=self._pins[:pinned], expedition=frame,
        )  # fmt: skip


@kernel
def _cut(posed, pins, net_states, all_pins, active_slots, own, eyes, senses, zones, sites, tuning):
    """Returns how many characters and pins the player is shown, and the zone that they stand in."""
    shown, pinned, zone = 1, 0, -1
    for slot in active_slots:
        state = net_states[slot]
        if slot == own or can_perceive(eyes, presence_of(state, senses.footprints, tuning), senses.horizon):
            row = posed[0 if slot == own else shown]
            row.slot, row.net_state = slot, state
            store(row.root, root_of(state))
            shown += slot != own
        elif slot < MAX_SEATS and all_pins[slot].team:
            pin, shown_pin = all_pins[slot], pins[pinned]
            if pin.marked or pin.team == net_states[own].team:
                shown_pin.slot, shown_pin.team, shown_pin.marked, shown_pin.downed = (
                    slot,
                    pin.team,
                    pin.marked != 0,
                    pin.downed,
                )
                store(shown_pin.place, place_of(pin))
                pinned += 1
    for number in range(len(zones)):
        if not zones[number].dormant and is_in_zone(
            vec(posed[0].root), vec(sites[number].position), tuning.match.capture
        ):
            zone = number
    return shown, pinned, zone
