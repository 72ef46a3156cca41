"""Clients that have joined a real server, and then say whatever they like."""

import random
from unittest.mock import patch

from game.core.kernels import new_table, words_of
from game.core.vec import unit, vec
from game.protocol.commands import pack_commands
from game.protocol.expedition import MenuAction
from game.protocol.messages import FromClient, Ready, encode
from game.protocol.party import SpectateTarget
from game.sim.command import Command, point
from game.sim.limits import TICK
from game.sim.rules.teams import Sides
from netcode.replication.fields import fields_of
from netcode.security.identity import Identity
from tests.fuzz.rogue_server import KEYS, planet_of
from tests.fuzz.values import damaged, message_of, scramble
from tests.support.callers import Party
from tests.support.tables import is_finite

COMMANDS = [
    "status",
    "say x",
    "standings",
    "rules",
    "set mode teams",
    "set difficulty \0",
    'set name "',
    "team #1 2",
    "kick 99",
    "unban 1",
    "bots 3",
    "bots -1",
    "bots ²",
    "pause",
    "next",
    "restart",
    "shuffle",
]


def _commands(chat, caller, ring, dice):
    """Mostly for the present life and tick, or they would be ignored."""
    world, wildness = chat.world, dice.choice([0.05, 0.3, 1.0])
    first = world.tick + dice.choice([1] * 20 + [-100, 60, 2**31])
    for tick in range(first, first + 3):
        ring[tick % len(ring)] = ring[(tick - 1) % len(ring)]
        command, me = ring[tick % len(ring)], vec(caller.character.position)
        scramble(words_of(ring)[tick % len(ring)], fields_of(Command), dice, wildness)
        command.generation = caller.character.generation
        if dice.random() < 0.3:  # straight up or down, and at oneself, the centre or another
            aim = dice.choice([me, me * 0.0, vec(world.characters[dice.randrange(3)].position)])
            point(command, unit(me) * dice.choice([1.0, -1.0]), aim)
    return pack_commands(chat.server.round.number, ring, first, first + 2)


def trial(seed, ticks=150):
    """Returns how many packets and messages were sent. An honest guest must play on, in a world without NaN."""
    dice, host, sent = random.Random(seed), Identity.generate(), 0
    with patch("game.server.round.generate", lambda spec: planet_of(type(spec)(1, 0, practice=spec.practice))):
        chat = Party(
            practice=dice.random() < 0.25, mode=dice.choice(list(Sides)), insight=True, host_key=host.public,
            round_seconds=dice.choice([1, 30]), tick=dice.choice([0, 2**32 - 60]), max_players=4,
            spectator_password=dice.choice(["", "", "cake"]),
        )  # fmt: skip
        honest, rogues, rings = chat.call("Honest"), [None, None, None], new_table(Command, 3, 64)
        for _ in range(ticks):
            for index, rogue in enumerate(rogues):
                if rogue is None or rogue.farewell:
                    identity = rogue.identity if rogue else (host if index == 0 and dice.random() < 0.3 else None)
                    rogues[index] = chat.dial(dice.choice(KEYS)[:100], identity, spectate=dice.random() < 0.2)
                elif rogue.snapshots:
                    sent += _misbehave(chat, rogue, rings[index], dice)
            chat.run(TICK)
            world = chat.world
            assert is_finite(world.characters[:4])
            assert is_finite(world.bullets.rows[: world.bullets.count])
        chat.server.session.pause_state.set_by_host(False)
        before = honest.snapshots
        chat.run(0.3)
    assert not honest.farewell
    assert honest.snapshots > before
    return sent


def _misbehave(chat, rogue, ring, dice):
    payload = _commands(chat, rogue, ring, dice)
    rogue.connection.send(damaged(payload, dice)[:1000] if dice.random() < 0.2 else payload, chat.now)
    if dice.random() < 0.5:
        return 1
    message = message_of(dice.choice([FromClient, MenuAction, SpectateTarget]), dice, KEYS + COMMANDS)
    data = encode(Ready(chat.server.round.number) if dice.random() < 0.1 else message)
    rogue.connection.send_message(damaged(data, dice) if dice.random() < 0.02 else data)
    return 2


def warm_up():
    trial(0, ticks=30)
