"""Compiling, or loading, every kernel of the server before anyone is let in."""

from dataclasses import replace

from game.core.kernels import new_row, new_table
from game.core.vec import Z_AXIS, ZERO, vec
from game.planet.breaking.breaks import crust_under
from game.planet.generate import generate
from game.planet.planet import Planet
from game.protocol.commands import pack_commands
from game.protocol.messages import Hello, Ready, encode
from game.protocol.version import PROTOCOL
from game.server.ai_interface import AiController, NullAi
from game.server.expedition.saves import Saves
from game.server.recording.encoder import warm_up_encoder
from game.server.reports.shot_audit import audit_of
from game.server.server import Server, ServerServices
from game.server.settings import ServerSettings
from game.sim.birds.flocks import add_flock
from game.sim.character.conditions.shoved import shove
from game.sim.combat.damage import apply_damage, make_room
from game.sim.command import Command
from game.sim.events import Event, EventKind
from game.sim.limits import NOBODY, TICK
from game.sim.step import fly_waiting_bullets
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.security.identity import Identity
from netcode.transport.conditioner import MemoryNetwork
from netcode.transport.dialer import Dialer

_ADDRESS = "warm-up", 1
_GREETING_TICKS, _TICKS = 8, 30


def warm_up(settings: ServerSettings, tuning: Tuning, rules: Rules, ai: AiController) -> Planet:
    """Play a few ticks of a private match. That is enough, because a kernel compiles whole, whichever branch runs.

    It uses the real game's first planet and returns it, so that only one is generated before the start.
    """
    planet, network = generate(settings.first_spec), MemoryNetwork()
    server = _private_server(network, planet, settings, tuning, rules, ai)
    client = Dialer(network.port(("warm-up", 2)), _ADDRESS, Identity.generate(), PROTOCOL, encode(Hello("")), 0.0)
    for tick in range(_GREETING_TICKS + _TICKS):
        now = tick * TICK
        client.poll(now)
        if client.connection:
            client.connection.send_message(encode(Ready(0)))
            client.connection.send(pack_commands(0, new_table(Command, 1), tick, tick), now)
        if tick < _GREETING_TICKS:  # the step comes last, since on a first start another process is compiling it
            _serve_without_stepping(server, now)
        else:
            server.tick(now)
    _call_the_rare_kernels(server)
    return planet


def warm_up_simulation(tuning: Tuning, rules: Rules) -> None:
    """That other process's part. It plays on the practice range, which is the quickest planet to make."""
    settings = ServerSettings(practice=True)
    planet = generate(settings.first_spec)
    server = _private_server(MemoryNetwork(), planet, settings, tuning, rules, NullAi())
    add_flock(server.world, vec(planet.spawns[0].position), vec(planet.spawns[0].heading), 1)
    for tick in range(_TICKS):
        server.tick(tick * TICK)
    _call_the_rare_kernels(server)


def _private_server(
    network: MemoryNetwork, planet: Planet, settings: ServerSettings, tuning: Tuning, rules: Rules, ai: AiController
) -> Server:
    small = replace(settings, max_players=3, bots=3, password="", has_lobby=False)
    port, services = network.port(_ADDRESS), ServerServices(first_planet=planet)
    return Server(port, Identity.generate(), small, tuning, rules, Saves(), ai, services=services)


def _serve_without_stepping(server: Server, now: float) -> None:
    server.listen(now)
    server.roster.let_in()
    server.round.publish(server.seats, now)
    for connection in server.roster.clients.by_connection:
        connection.flush(now)


def _call_the_rare_kernels(server: Server) -> None:
    world, planet = server.world, server.world.planet
    audit_of(world, new_row(Event, kind=EventKind.HIT, target=1))  # only audits call the rewind from Python
    warm_up_encoder(world, server.seats)
    apply_damage(world.characters, world.events, world.tick, world.packed_tuning)  # a tick with no events skips it
    fly_waiting_bullets(world)  # these two run only when the log is crowded
    make_room(world.characters, world.events, world.tick, world.packed_tuning)
    crust_under(planet.collision, planet.pieces["kind"].copy(), planet.radius, Z_AXIS)  # and these two for the boss
    shove(world.characters[0], ZERO, NOBODY)
