"""The people of the soak: real clients, and the things that people do to them over an evening."""

import math
from collections import Counter

from game.client.app.autopilot import Pilot
from game.client.client import Client
from game.client.frame import FrameStatus
from game.client.prediction.controls import Controls
from game.protocol.access import Refusal
from game.protocol.expedition import Buy, Choose, Decline, Done, Rest, Vote
from game.protocol.lobby import ChooseSide
from game.protocol.party import Spectate
from game.server.players.roster import FULL
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, LinkProfile, SimulatedLink
from netcode.transport.connection import TIMEOUT
from tests.netcode.rigs import Nat
from tests.support.stepper import SERVER

LINKS = [*PROFILES.values(), LinkProfile(0.02, 0.25, loss=0.15, duplicates=0.1, burst_seconds=0.5, burst_every=5.0)]
FRAME_RATES = [6, 6, 6, 10, 10, 10, 30]  # frames are most of the cost, and every tick is predicted whatever their rate
WHIMS = {"chat": 4, "link": 3, "move": 2, "stall": 2, "switch": 1, "leave": 2, "crash": 1, "restart": 1, "freeze": 0.5}

_WHIM_SECONDS = 6.0  # between two, on average
_AWAY_SECONDS = 120.0
_PATIENCE = 20.0  # for a picture, on the worst link and with a rival's wait to respawn
_IDLE_FRAME = 0.25
_REFUSALS = {refusal.value for refusal in Refusal}


class Visitor:
    """A `regular` stays all evening. `complain(text)` is called for whatever a player would call a fault."""

    def __init__(self, match, number, name, dice, complain, regular=False):
        self.name, self.identity, self.regular = name, Identity.generate(), regular
        self.client = self.frame = None
        self.deeds = Counter()
        self.last_heard = -math.inf  # no later than this can the server have had a packet from it
        self.was_loading = False  # then, so that the server gives it longer
        self.back_at = dice.uniform(0.0, 5.0)
        self.stands_until = 0.0
        self._match, self._address, self._dice, self._complain = match, f"127.0.1.{number}", dice, complain
        self._frame_time, self._stalled_until, self._whim_at = _IDLE_FRAME, 0.0, math.inf
        self.frame_seconds = iter(lambda: self._frame_time if self.client else _IDLE_FRAME, None)
        match.schedule(self)

    @property
    def scene(self):
        return self.frame and self.frame.scene

    def advance(self, now):
        if self.client is None and now >= self.back_at:
            self._join(now)
        if self.client is None or now < self._stalled_until:
            return
        try:
            self._play(now)
        except Exception as error:
            self._complain(f"{self.name}'s client raised {error!r}", error)
            self._end(now)
        if self.client and now >= self._whim_at:
            self._whim_at = now + self._dice.expovariate(1 / _WHIM_SECONDS)
            self._indulge(now)

    def leave(self, now):
        if self.client:
            self.client.leave(now)
            self._link.close()
            self.last_heard = now  # closing sends what a stalled client's link still held
            self._end(now)

    def _join(self, now):
        dice, self._pilot, self._orders = self._dice, Pilot(), []
        if not self.regular and dice.random() < 0.2:
            self.identity = Identity.generate()  # a stranger at the same computer
        self._port = Nat(self._match.network, (self._address, dice.randrange(1024, 65536)))
        self._link = SimulatedLink(self._port, dice.choice(LINKS[:3]), dice.getrandbits(32))
        spectate = not self.regular and dice.random() < 0.15
        self._password = self._match.server.settings.password  # the host has told them
        self.client = Client(
            self._link, SERVER, self.identity, self.name, now, password=self._password, spectate=spectate
        )
        self._frame_time, self._shown_at, self._doomed = 1 / dice.choice(FRAME_RATES), now, False
        self._stalled_until, self._whim_at = now, now + dice.expovariate(1 / _WHIM_SECONDS)
        self.deeds["joins"] += 1

    def _play(self, now):
        scene, dice = self.scene, self._dice
        playing = scene and self.client.play and now >= self.stands_until
        controls = self._pilot.controls(scene, now) if playing else Controls()
        if playing and dice.random() < self._frame_time:
            self._use_menus(scene.expedition)
        if self.frame and self.frame.lobby and dice.random() < self._frame_time:
            self._orders.append(dice.choice([Done(), Done(), Done(dice.random() < 0.8), ChooseSide(dice.randrange(5))]))
        controls.orders, self._orders = self._orders, []
        self.frame, self.last_heard = self.client.advance(now, controls), now
        self.was_loading = self.frame.status not in (FrameStatus.PLAYING, FrameStatus.LOBBY)
        self.deeds["frames"] += 1
        round_ = self.client.play or self.client.spectating
        if round_ and round_.decoder.damaged:
            self._complain(f"{self.name} took a snapshot for damaged")
            round_.decoder.damaged = 0
        if self.frame.status is FrameStatus.ENDED:
            is_outdated = self._password != self._match.server.settings.password and self.frame.notice in _REFUSALS
            if self.frame.notice == FULL or is_outdated:
                self.deeds["refusals"] += 1
            elif not self._doomed:
                self._complain(f"{self.name} was dropped: {self.frame.notice}")
            self._end(now)
        elif self.frame.notice.startswith("Waiting for") or not (self.was_loading or self.frame.notice):
            self._shown_at = now
        elif now - self._shown_at > _PATIENCE and not self._doomed:
            self._complain(f"{self.name} is stuck at: {self.frame.notice}")
            self._shown_at = now

    def _use_menus(self, expedition):
        inventory, dice = expedition.inventory_update.inventory, self._dice
        if inventory.surplus:
            self._orders.append(Rest([dice.choice(inventory.contenders)]))
        elif inventory.offer:
            choice = Choose(dice.choice(inventory.offer), dice.choice([None, *inventory.working]))
            self._orders.append(choice if dice.random() < 0.8 else Decline(inventory.offer))
        if expedition.intermission:
            key = dice.choice(list(expedition.rules.catalogue.upgrades))
            self._orders += [Buy(key, min(inventory.tiers.get(key, 0) + 1, 3)), Vote(dice.randrange(2)), Done()]

    def _indulge(self, now):
        dice = self._dice
        [whim] = dice.choices(list(WHIMS), list(WHIMS.values()))
        if self.regular and whim not in ("chat", "link", "move", "stall"):
            return
        self.deeds[whim] += 1
        self._doomed |= self.frame.status is FrameStatus.CONNECTING  # a handshake waits for only five seconds
        match whim:
            case "chat":
                for _ in range(dice.choice([1, 1, 10])):
                    self.client.chat.say("Zoë 李雷 " * dice.randint(1, 40), dice.random() < 0.3, now)
            case "link":
                self._link.set_profile(dice.choice(LINKS), dice.choice(LINKS))
            case "move":  # a router gives it another port, or it changes networks
                host = self._address.replace(".1.", ".2.") if dice.random() < 0.3 else self._address
                self._port.rebind((host, dice.randrange(1024, 65536)))
            case "stall":
                self._stalled_until = self._shown_at = now + dice.choice([0.2, 1.0, 3.0, 10.0])
            case "freeze":
                self._stalled_until, self._doomed = now + TIMEOUT + 2.0, True
            case "switch":
                self._orders.append(Spectate(self.client.spectating is None))
            case "leave":
                self.leave(now)
            case "crash" | "restart":
                self._end(now)
                self.back_at = now + 1.0 if whim == "restart" else self.back_at

    def _end(self, now):
        self._port.close()
        self.client = self.frame = self._link = None
        self.back_at = now + (1.0 if self.regular else self._dice.expovariate(1 / _AWAY_SECONDS))
