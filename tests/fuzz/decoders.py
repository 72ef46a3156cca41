"""Every decoder of bytes. Each has real samples to start from, and may raise only the error that its callers expect."""

import random
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

import assets
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.settings.file import SettingsFile
from game.client.settings.preferences import Preferences
from game.core.errors import Failure
from game.core.kernels import new_table, words_of
from game.core.text import MAX_CHAT, clean
from game.protocol.advert import Advert
from game.protocol.commands import BLANK, FIELDS, MAX_COMMANDS, pack_commands, read_commands
from game.protocol.events import EventReader, WireEvent
from game.protocol.messages import BadMessage, FromClient, FromServer, Greeting, Welcome, decode, encode
from game.server.app.cli import ServerParser
from game.server.players.bans import bans_on_disk
from game.sim.character.state import Character
from game.sim.command import Command
from game.tuning.overrides import Overrides
from game.tuning.tuning import packed
from netcode.security.cipher import Sealer
from netcode.security.identity import Identity, IdentityError, load_or_create
from netcode.security.password import SHARE_SIZE, BadShare, PasswordExchange
from netcode.transport.conditioner import MemoryNetwork
from netcode.transport.disconnect import unpack_notice
from netcode.transport.listener import Listener
from netcode.transport.packets import Dropped, HandshakePacket, PacketKind
from tests.fuzz.rogue_server import Rogue, packed_events
from tests.fuzz.values import message_of
from tests.netcode.rigs import CLIENT, PROTOCOL, SERVER, UP_KEY, Pair, Party, Tap
from tests.support.scenes import TUNING
from tests.support.tables import is_finite


class Decoder(NamedTuple):
    read: Callable[[bytes], None]
    samples: Callable[[], list[bytes]]


_identity = cache(Identity.generate)
_folder = cache(tempfile.TemporaryDirectory)
_rogue = cache(Rogue)
_events = EventReader()


def stranger(data):
    network = MemoryNetwork()
    listener, port = Listener(network.port(SERVER), _identity(), PROTOCOL, lambda: b"advert"), network.port(CLIENT)
    port.send(data, SERVER, 0.0)
    assert listener.poll(0.0) == []
    assert sum(len(answer) for answer, _ in port.receive(0.0)) <= len(data)


def handshake():
    chat = Party()
    chat.dial(port := Tap(chat.port_at(CLIENT)))
    chat.run(0.2)
    return [*port.sent, *chat.port.sent, HandshakePacket(PacketKind.SEARCH, PROTOCOL, 1).pack()]


def sealed(data):
    """Bodies of authentic packets, apart by a mark that a fuzzer can learn."""
    server, sealer = Pair().server, Sealer(UP_KEY)
    server.send_message(bytes(3000))
    for now, body in enumerate(data.split(b"<>")):
        server.send(b"snapshot", now / 10)
        with suppress(Dropped):
            server.receive(sealer.seal(PacketKind.DATA, body), now / 10)
        assert all(len(message) <= 4096 for message in server.take_messages())
        assert server.acked < 2 << now
        assert server.stats.rtt >= 0.0


def bones():
    header = b"\7\0\0\1\0\0\0\0\5\2\0hi"
    return [header, header + b"\1\0\3\0abc<>" + header + b"\0\0\4\0\3\0\0\0"]


def share(data):
    with suppress(BadShare):
        PasswordExchange("tea", initiator=False).finish(data.ljust(SHARE_SIZE)[:SHARE_SIZE], b"")


def notice(data):
    assert unpack_notice(data).text.isprintable()


def advert(data):
    if found := Advert.unpack(data):
        assert (found.name + found.planet + found.mode).isprintable()


def messages_of(kinds):
    def read(data):
        with suppress(BadMessage):
            message = decode(data, kinds)
            assert decode(encode(message), kinds) == message

    def samples():
        dice = random.Random(0)
        drawn = [kind for kind in get_args(kinds) or [kinds] if kind is not Welcome]  # no drawn tuning is valid
        return [encode(message_of(kind, dice)) for kind in drawn] + [encode(_rogue().welcome)] * (kinds is FromServer)

    return Decoder(read, samples)


def commands(data):
    rows = np.zeros((MAX_COMMANDS, len(FIELDS)), np.int64)
    _, count = read_commands(rows, np.frombuffer(data, np.uint8), 0, 0, FIELDS, BLANK)
    assert -1 <= count <= MAX_COMMANDS
    assert (np.abs(rows) < 1 << FIELDS["width"]).all()


def command_packets():
    ring = new_table(Command, 8)
    words_of(ring)[:] = np.arange(8)[:, np.newaxis]
    return [pack_commands(0, ring, 0, last) for last in (0, 7, 30)]


def events(data):
    read = _events.read(np.frombuffer(data, np.uint8), 0)
    assert read is None or is_finite(read)


def wire_events():
    rows = new_table(WireEvent, 3)
    words_of(rows)[:] = [[1], [5], [2]]
    return rows


@cache
def _decoder():
    return SnapshotDecoder(0, 0, 0, packed(TUNING))


def snapshot(data):
    decoder = _decoder()
    decoder.newest, decoder._near = None, 0  # or one leap in time would make all the rest late
    if decoder.read(data):
        own = new_table(Character, 1)
        own[0] = decoder.own_state()
        assert is_finite(own)


def snapshots():
    rogue = _rogue()
    rogue.prepare()
    for stream in rogue.streams[1:]:
        stream.states[rogue.tick] = 1
    return [rogue.snapshot(), rogue.snapshot([0], [0, 1], [3], [0], [1, 200], wire_events())]


def text(data):
    line = clean(data.decode(errors="ignore"), MAX_CHAT)
    assert line.isprintable()
    assert len(line) <= MAX_CHAT


def file_of(name, load, samples):
    """A refusal must name the file."""

    def read(data):
        path = Path(_folder().name, name.replace(".", "-"), name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        try:
            load(path)
        except (Failure, IdentityError) as refusal:
            if name not in str(refusal):
                raise

    return Decoder(read, samples)


def tuning_file(name, schema):
    shipped = assets.ROOT / "tuning" / f"{name}.toml"
    return file_of(shipped.name, lambda path: Overrides(path.parent).load(name, schema), lambda: [shipped.read_bytes()])


def identity_files():
    load_or_create(path := Path(_folder().name, "sample.json"))
    return [path.read_bytes()]


def _load_settings(path):
    SettingsFile(path, Preferences(), lambda _: None).read()


WIRE = {
    "stranger": Decoder(stranger, handshake),
    "sealed": Decoder(sealed, bones),
    "notice": Decoder(notice, lambda: [b"\1Goodbye"]),
    "advert": Decoder(advert, lambda: [Advert("Zoë", 1, 2, 8, "Meadow", "ffa", True).pack()]),
    "greeting": messages_of(Greeting),
    "share": Decoder(share, lambda: [PasswordExchange("tea", initiator=True).share]),
    "from_client": messages_of(FromClient),
    "from_server": messages_of(FromServer),
    "commands": Decoder(commands, command_packets),
    "events": Decoder(events, lambda: [packed_events(wire_events())]),
    "snapshot": Decoder(snapshot, snapshots),
    "text": Decoder(text, lambda: ["Zoë\u202e 李雷\n".encode()]),
}
FILES = {
    "tuning": tuning_file("weapons", type(TUNING.weapons)),
    "config": file_of(
        "server.toml",
        lambda path: ServerParser().resolve(["--config", str(path)]),
        lambda: [b'name = "Tea"\nport = 1\nnpcs = 0.5\nfresh = true\nmode = "teams"\ntuning = "a"\nrecord = "b"\n'],
    ),
    "settings": file_of("settings.toml", _load_settings, lambda: [b'version = 1\nname = "Bill"\nquality = "Low"\n']),
    "bans": file_of(
        "bans.json",
        lambda path: bans_on_disk(path, None),
        lambda: [b'{"version": 1, "bans": [{"name": "Bill", "identity": "00", "address": "192.0.2.1"}]}'],
    ),
    "identity": file_of("identity.json", load_or_create, identity_files),
}
DECODERS = WIRE | FILES


def fuzz(atheris, chosen, arguments):
    """An input's first byte picks its decoder."""
    decoders, corpus = list(chosen.values()), Path(_folder().name, "corpus")
    corpus.mkdir()
    for number, decoder in enumerate(decoders):
        for index, sample in enumerate(decoder.samples()):
            decoder.read(sample)  # compiling is no hang
            (corpus / f"{number}-{index}").write_bytes(bytes([number]) + sample)

    def read(data):
        if data:
            decoders[data[0] % len(decoders)].read(data[1:])

    atheris.Setup([*arguments, str(corpus)], read)
    atheris.Fuzz()
