"""Compiling, or loading, every kernel of the server before anyone is let in."""

from dataclasses import replace

from game.core.kernels import new_row, new_table
from game.core.vec import Z_AXIS, ZERO
from game.planet.breaking.breaks import crust_under
from game.planet.generate import generate
from game.planet.planet import Planet
from game.protocol.commands import pack_commands
from game.protocol.messages import Hello, Ready, encode
from game.protocol.version import PROTOCOL
from game.server.ai_interface import AiController
from game.server.expedition.saves import Saves
from game.server.recording.encoder import warm_up_encoder
from game.server.reports.shot_audit import audit_of
from game.server.server import Server, ServerServices
from game.server.settings import ServerSettings
from game.sim.character.conditions.shoved import shove
from game.sim.combat.damage import make_room
from game.sim.command import Command
from game.sim.events import Event, EventKind
from game.sim.limits import NOBODY, TICK
from game.sim.step import fly_waiting_bullets
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.security.identity import Identity
from netcode.transport.conditioner import MemoryNetwork
from netcode.transport.dialer import Dialer

_TICKS = 30


def warm_up(settings: ServerSettings, tuning: Tuning, rules: Rules, ai: AiController) -> Planet:
    """Play a few ticks of a private match. That is enough, because a kernel compiles whole, whichever branch runs.

    It uses the real game's first planet and returns it, so that only one is generated before the start.
    """
    planet = generate(settings.first_spec)
    network, address = MemoryNetwork(), ("warm-up", 1)
    small = replace(settings, max_players=3, bots=3, password="", has_lobby=False)
    port, services = network.port(address), ServerServices(first_planet=planet)
    server = Server(port, Identity.generate(), small, tuning, rules, Saves(), ai, services=services)
    client = Dialer(network.port(("warm-up", 2)), address, Identity.generate(), PROTOCOL, encode(Hello("")), 0.0)
    for tick in range(_TICKS):
        client.poll(tick * TICK)
        if client.connection:
            client.connection.send_message(encode(Ready(0)))
            client.connection.send(pack_commands(0, new_table(Command, 1), tick, tick), tick * TICK)
        server.tick(tick * TICK)
    audit_of(server.world, new_row(Event, kind=EventKind.HIT, target=1))  # only audits call the rewind from Python
    warm_up_encoder(server.world, server.seats)
    fly_waiting_bullets(server.world)  # these two run only when the log is crowded
    make_room(server.world.characters, server.world.events, server.world.tick, server.world.packed_tuning)
    crust_under(planet.collision, planet.pieces["kind"].copy(), planet.radius, Z_AXIS)  # and these two for the boss
    shove(server.world.characters[0], ZERO, NOBODY)
    return planet
