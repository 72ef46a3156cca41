"""A server that says whatever it likes to a real client, through the real transport."""

import random
from functools import cache
from unittest.mock import patch

import numpy as np
from msgspec.structs import force_setattr, replace

from game.client.app.autopilot import Pilot
from game.client.app.warm_up import warm_up as warm_up
from game.client.client import Client
from game.client.frame import FrameStatus
from game.client.prediction.controls import Control, Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.core.kernels import new_row, new_table, words_of
from game.core.vec import vec
from game.planet.generate import generate
from game.planet.planet import PlanetSpec
from game.protocol import events
from game.protocol.access import PasswordAnswer
from game.protocol.expedition import Ending, Fuel, InventoryUpdate, Pause, Pickups, Results
from game.protocol.lobby import Awaited, Evening, Lobby, RuleList
from game.protocol.messages import (
    AiDebug,
    Audit,
    Breaks,
    KillAudit,
    NewRound,
    ReliableEvents,
    Standings,
    Welcome,
    encode,
)
from game.protocol.party import AdminReply, AdminState, ChatMessage, Spectators
from game.protocol.prizes import Prizes
from game.protocol.snapshot import (
    SnapshotHeader,
    age_sent_masks,
    new_sent_masks,
    new_snapshot_cache,
    new_streams,
    pack_header,
    write_state,
)
from game.protocol.travel import Intermission, Manifest, StarMap
from game.protocol.version import PROTOCOL
from game.sim.birds.sample import CENTRE_STEPS
from game.sim.boss.sample import CENTRE_STEPS as BOSS_STEPS
from game.sim.character.spawn import respawned
from game.sim.character.state import Character
from game.sim.combat.state import new_combat
from game.sim.events import EventKind
from game.sim.lag_compensation.history import new_history
from game.sim.limits import MAX_SEATS, SNAPSHOT_TICKS, TICK
from game.sim.net_state import POSITION_STEPS, Archetype
from game.sim.rules.teams import Sides
from game.tuning.loading import load_camera_settings
from netcode.replication.delta import write_chain
from netcode.replication.entities import RING
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, MemoryNetwork, SimulatedLink
from netcode.transport.connection import MAX_PAYLOAD
from netcode.transport.listener import Listener
from tests.fuzz.values import WORDS, bent, damaged, message_of, scramble
from tests.support.scenes import TUNING
from tests.support.stepper import RULES, SERVER

IN_A_ROUND = Standings | Audit | AiDebug | Pickups | InventoryUpdate | Results | Intermission | KillAudit
IN_A_ROUND |= Fuel | Ending | Manifest | StarMap | ChatMessage | AdminReply | AdminState | Spectators | PasswordAnswer
IN_A_ROUND |= Prizes | Awaited | RuleList | Evening
KEYS = [*WORDS, *RULES.catalogue.upgrades]
CAMERA = load_camera_settings()


@cache
def planet_of(spec):
    return generate(spec)


def packed_events(rows, buffer=None, cursor=0):
    """`rows` are WireEvents."""
    buffer = np.zeros(len(rows) * events.MAX_EVENT_BYTES + 1, np.uint8) if buffer is None else buffer
    end = write_chain(buffer, cursor, events.FIELDS, words_of(rows), np.arange(len(rows)), events.BLANK)
    return buffer[: (end + 7) // 8].tobytes()


class Rogue:
    """Honest, until its `welcome`, `round` or `me` is changed, or it is told what to send."""

    def __init__(self, practice=False, spectator=False, slot=0, tick=0):
        self.planet, self.tick, self.now = planet_of(PlanetSpec(1, 0, practice=practice)), tick, 0.0
        self.welcome = Welcome(slot, TUNING, RULES, Sides.FREE_FOR_ALL, spectator, camera=CAMERA)
        end = None if practice else tick + 1800
        self.round = NewRound(0, self.planet.spec, self.planet.checksum, tick, end, tick)
        site = self.planet.spawns[0]
        self.me = respawned(
            new_row(Character, archetype=Archetype.PLAYER), vec(site.position), vec(site.heading), TUNING
        )
        history, net_states = new_history()
        combat = new_combat(history, authority=True)
        self.streams, self.owners, _, _ = new_streams(net_states, combat)
        self._ledger = new_sent_masks(combat, 0)

        network = MemoryNetwork()
        self._listener = Listener(network.port(SERVER), Identity.generate(), PROTOCOL)
        link = SimulatedLink(network.port(("127.0.0.1", 2)), PROFILES["lan"])
        self.client = Client(link, SERVER, Identity.generate(), "Alice", 0.0, spectate=spectator)
        self.frame = self.client.advance(0.0, Controls())
        while not (joined := self._listener.poll(self.now)):
            self.now += TICK
            self.client.advance(self.now, Controls())
        self.connection = joined[0].connection

    def begin(self):
        self.send(self.welcome, self.round)
        with patch("game.client.travel.voyage.generate", planet_of):
            for _ in range(4):
                self.step()
        return self

    def send(self, *messages):
        for message in messages:
            self.connection.send_message(encode(message))

    def snapshot(self, owners=None, zones=(), flocks=(), boss=(), net_states=(), happenings=None):
        """Of those slots of each stream. `prepare` and fill in their rows first."""
        owners = [self.welcome.slot] if owners is None else owners
        buffer, header = (
            np.zeros(MAX_PAYLOAD, np.uint8),
            SnapshotHeader(self.round.round, self.tick, self.tick, self.tick, 2),
        )
        chosen = tuple(
            np.array(slots, np.int64)
            for slots in (owners, zones, flocks, boss, [slot for slot in net_states if slot < MAX_SEATS], net_states)
        )
        age_sent_masks(self._ledger, 1)
        cursor = write_state(
            buffer, 8 * len(buffer) - 16, self.streams, self._ledger, 0, chosen, self.tick, new_snapshot_cache()
        )
        body = packed_events(new_table(events.WireEvent, 0) if happenings is None else happenings, buffer, cursor)
        return pack_header(header) + body[len(pack_header(header)) :]

    def prepare(self, ticks=SNAPSHOT_TICKS):
        """Move on to the next snapshot's tick, whose rows start as the last one's."""
        self.tick += ticks
        for stream in self.streams:
            stream.states[self.tick % RING] = stream.states[(self.tick - ticks) % RING]
        self.owners[self.tick % RING, self.welcome.slot] = self.me

    def play(self, snapshots):
        for _ in range(snapshots):
            self.prepare()
            self.step(self.snapshot())
        return self.frame

    def step(self, payload=None, controls=None, seconds=SNAPSHOT_TICKS * TICK):
        if payload is not None:
            self.connection.send(payload[:MAX_PAYLOAD], self.now)
        self.connection.flush(self.now)
        self.now += seconds
        self.frame = self.client.advance(self.now, controls or Controls())
        self._listener.poll(self.now)
        self.connection.take_payloads(), self.connection.take_messages()
        return self.frame


def mashed(dice, controls):
    """Somebody leans on the keyboard."""
    keys = [control for control in Control if control is not Control.NEXT_LINK]
    controls.held |= set(dice.sample(keys, 3))
    controls.pressed |= set(dice.sample(keys, 2))
    controls.spectator = SpectatorInput(
        dice.uniform(-1, 1), 0.0, dice.uniform(-1, 1), pressed=dice.sample(list(SpectatorAction), 1)
    )
    return controls


def _happenings(rogue, dice):
    rows = new_table(events.WireEvent, dice.choice([0, 1, 4]))
    for row, words in zip(rows, words_of(rows), strict=True):
        row.kind, row.actor, row.target = dice.choice([EventKind.SHOT, *EventKind]), *dice.choices(range(4), k=2)
        row.x, row.y, row.z = (rogue.me.position * events.POSITION_STEPS).clip(-60_000, 60_000)
        scramble(words, events.FIELDS, dice, 0.3)
    return rows


def _breaks(rogue, dice):
    """Of any pieces, even the ground underfoot, at ticks that may be long past. Now and then there is no such piece."""
    count = len(rogue.planet.pieces)
    pieces = [dice.randrange(1, count + 1) for _ in range(dice.choice([1, 9, 300]) if count > 1 else 0)]
    ticks = [dice.choice([0, rogue.tick + dice.randrange(-9, 60), 2**48 - 1]) % 2**48 for _ in pieces]
    return Breaks(pieces, ticks)


def _scrambled_snapshot(rogue, dice, wildness):
    """Others start out beside the player, where bullets and cameras will meet them."""
    owners, zones, flocks, boss, _, net_states = rogue.streams
    row, place = rogue.tick % RING, rogue.me.position.clip(-400, 400)
    watched = [rogue.welcome.slot, *dice.sample(range(3), dice.random() < 0.3)]
    chosen = (
        list(dict.fromkeys(watched)),
        dice.sample(range(12), 2),
        dice.sample([0, 1, 31], 1),
        [0] * (dice.random() < 0.8),
        [0, 1, 2, 127, 255],
    )
    for slot in chosen[0]:
        rogue.owners[row, slot] = rogue.me
        scramble(owners.states[row, slot], owners.fields, dice, dice.choice([0.0, 0.01, 0.02]) * bool(wildness))
    for stream, slots, steps in (
        (flocks, chosen[2], CENTRE_STEPS),
        (boss, chosen[3], BOSS_STEPS),
        (net_states, chosen[4], POSITION_STEPS),
    ):
        for slot in slots:
            stream.states[row, slot, :3] = (place + [dice.uniform(-3, 3) for _ in range(3)]) * steps
            scramble(stream.states[row, slot], stream.fields, dice, wildness)
    for slot in chosen[1]:
        scramble(zones.states[row, slot], zones.fields, dice, wildness)
    return rogue.snapshot(*chosen, _happenings(rogue, dice))


def trial(seed, frames=40):
    """Returns how many frames were played. A client may leave with a reason, but must not raise."""
    dice = random.Random(seed)
    tick = dice.choice([0, 1000, 2**32 - 20, 2**48 - 5000])
    rogue = Rogue(dice.random() < 0.25, dice.random() < 0.3, dice.choice([0, 1, 127]), tick)
    welcome, share = rogue.welcome, dice.choice([0.0, 0.01, 0.05, 0.3])
    changes = {name: bent(getattr(welcome, name), dice, share) for name in ("tuning", "rules", "camera")}
    rogue.welcome = replace(welcome, **changes)
    if dice.random() < 0.3:
        fancy, names = message_of(NewRound, dice), dice.sample(["round", "end_tick", "start_tick", "modifiers"], 2)
        for name in names:
            force_setattr(rogue.round, name, getattr(fancy, name))
    elif dice.random() < 0.3:
        force_setattr(rogue.round, "end_tick", tick + dice.randrange(60))
    rogue.begin()

    pilot, wildness, played = Pilot(), dice.choice([0.0, 0.1, 0.1, 0.5]), 0
    for _ in range(frames):
        if rogue.frame.status is FrameStatus.ENDED:
            assert rogue.frame.notice
            break
        rogue.prepare(dice.choice([SNAPSHOT_TICKS] * 60 + [0, 1, -1, -2, 64, 300, 2**30]))
        rogue.send(
            message_of(IN_A_ROUND, dice, KEYS),
            ReliableEvents(abs(rogue.tick) % 2**48, packed_events(_happenings(rogue, dice))),
        )
        if dice.random() < 0.2:
            rogue.send(_breaks(rogue, dice))
        if dice.random() < 0.02:
            rogue.send(
                dice.choice([message_of(Pause, dice), replace(rogue.welcome, slot=5), message_of(ReliableEvents, dice)])
            )
        payload = _scrambled_snapshot(rogue, dice, wildness)
        controls = mashed(dice, pilot.controls(rogue.frame.scene, rogue.now))
        frame = rogue.step(damaged(payload, dice) if dice.random() < 0.1 else payload, controls)
        if frame.scene:
            played += 1
            assert np.isfinite([*frame.scene.viewpoint.position, *frame.scene.viewpoint.forward]).all()
            _believe_the_client(rogue)
    for _ in range(3):
        rogue.send(message_of(Lobby, dice, KEYS))
        rogue.step(b"", pilot.controls(None, rogue.now))
    return played


def _believe_the_client(rogue):
    """So that the owner's state moves on, and each lie starts from where the last one led."""
    if play := rogue.client.play:
        copy = new_table(Character, 1)
        copy[0] = play.prediction.state
        rogue.me = copy[0]
