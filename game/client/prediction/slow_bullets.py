"""The player's own slow bullets, such as teapots, whose ends only the server knows.

A slow bullet flies in the server's present, so a prediction would pass through someone who has stepped into its way,
and be metres further on when the news came. It is drawn at the view time instead, as the others are. It still leaves
the muzzle at once, and covers its head start in the time that the view takes to reach the tick of the shot.

The server's word can be late. So a bullet that meets someone on screen, or reaches the end of its path, waits there.
When the word comes, the bullet flies on to the server's spot, and only then are its burst and its hits shown.
What it does on the way, to those whom it passes through, is shown as the drawn bullet gets there.

The exception is a burst under the player's feet, which own_blasts.py predicts and shows at once.
"""

from dataclasses import dataclass, field

from game.client.prediction.projectiles import ClientProjectiles, Tracers
from game.core.kernels import Table, sparse_table
from game.core.vec import Vec3, length, limited, store, vec
from game.planet.bvh import CollisionWorld, at_tick
from game.protocol.events import SHOT_CYCLE
from game.sim.combat.launch import add_bullet
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import Bullet, Bullets, Combat
from game.sim.events import Event, EventFlag, EventKind, EventLog, is_of, kinds_of, kinds_with, logged
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, copy_view
from game.sim.limits import TICK, ticks
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_OF_BULLETS, _OF_THE_WORLD = kinds_with("shot"), kinds_of(EventKind.IMPACT, EventKind.BLAST)
_MAX_FLIGHTS = _MAX_HELD = 256
_SAME_PLACE = 0.03  # metres; a little more than the wire's rounding
_SAME_BLAST = 1.0
_PATIENCE = 1.5  # times the age of the view: long enough for a lost message to be sent again
_CATCH_UP = 2.0  # times its speed, for a bullet that has waited in vain


@dataclass(slots=True)
class _Flight:
    """Times are server ticks, and ages are the ticks that the bullet has flown."""

    row: Table[Bullet]  # one row: the bullet at the first whole age that is not before `drawn`
    tick: int  # of the shot
    delay: float  # from the view time of the shot to that tick
    drawn: float = 0.0  # the age on screen
    stopped: bool = False  # its path is at an end
    end: tuple[int, Vec3] | None = None  # the tick and the place, once the server has told them
    held: list[bytes] = field(default_factory=list)  # the server's events from there on
    passing: list[tuple[int, bytes]] = field(default_factory=list)  # those from before, with their ticks
    first_age: int = field(init=False)  # after the tick of the shot
    first_step: Vec3 = field(init=False)  # the place that it first flies to

    def __post_init__(self) -> None:
        bullet = self.row[0]
        self.first_age, bullet.head_start = int(bullet.head_start) + 1, 0
        self.first_step = vec(bullet.position) + vec(bullet.velocity) * TICK

    def age_at(self, time: float) -> float:
        since = time - self.tick
        return self.first_age + since * (1.0 if since >= 0.0 else self.first_age / self.delay)

    def tick_at(self, age: int) -> int:
        return self.tick + max(age - self.first_age, 0)


class SlowBullets:
    def __init__(self, combat: Combat, packed_tuning: Tuning, collision: CollisionWorld, tracers: Tracers) -> None:
        """`combat` is the player's. Each bullet is stepped alone, in a scratch table, since each has its own time."""
        self._combat = combat._replace(bullets=sparse_table(Bullets, 1)[0], log=sparse_table(EventLog, 1)[0])
        self._scratch = ClientProjectiles(self._combat, packed_tuning, collision, tracers)
        self._packed_tuning, self._collision = packed_tuning, collision
        self._flights: dict[int, _Flight] = {}  # by shot
        self._early: dict[int, Vec3] = {}  # by shot: where its burst was shown before the server's word
        self._time, self._delay = 0.0, 1.0  # the view time, and the delay of the last shot

    def take_over(self, bullets: Bullets, tick: int, view_age: int) -> None:
        """Take the last of `bullets`, which has just been launched in `tick`."""
        self._delay = max(view_age / SUBTICKS, 1.0)
        flight = self._taken_from(bullets, tick)
        number = int(flight.row[0].shot) % SHOT_CYCLE
        self._early.pop(number, None)
        self._add(number, flight)

    def burst_early(self, blast: Event) -> None:
        """Stop drawing a bullet whose predicted blast has been shown."""
        number = int(blast.shot) % SHOT_CYCLE
        self._flights.pop(number, None)
        self._early[number] = vec(blast.position)

    def confirm(self, shot: Event, team: int, tick: int) -> None:
        """Take the server's launch if the prediction differs. Otherwise keep that, which the wire has not rounded."""
        combat, tuning, number = self._combat, self._packed_tuning, int(shot.shot)
        if number in self._early:
            return
        velocity = vec(shot.direction) * float(tuning.weapons.weapons[shot.weapon].bullet.speed)
        combat.bullets.count = 0
        add_bullet(combat, shot.actor, team, shot.weapon, shot.shot, vec(shot.position), velocity, tuning)
        combat.bullets.rows[0].head_start = shot.head_start
        true, predicted = self._taken_from(combat.bullets, min(tick, int(self._time) + RING)), self._flights.get(number)
        if predicted is None or predicted.tick != tick or length(predicted.first_step - true.first_step) > _SAME_PLACE:
            true.drawn = predicted.drawn if predicted else 0.0
            self._add(number, true)

    def hold(self, events: Table[Event], tick: int) -> bool:
        """Keep the one of `events` if it belongs to a bullet that is still drawn, or was shown already."""
        event = events[0]
        is_last_blast = event.kind == EventKind.BLAST and event.flags & EventFlag.SPENT
        if is_last_blast and (shown := self._early.pop(int(event.shot), None)):
            return length(shown - vec(event.position)) <= _SAME_BLAST
        flight = self._flights.get(int(event.shot)) if is_of(event, _OF_BULLETS) else None
        if (
            flight is None
            or flight.row[0].weapon != event.weapon
            or len(flight.held) + len(flight.passing) >= _MAX_HELD
        ):
            return False
        if flight.end is None and event.flags & EventFlag.SPENT:
            flight.end = tick, vec(event.position)
        if flight.end:
            flight.held.append(events.tobytes())
        else:
            flight.passing.append((tick, events.tobytes()))
        return True

    def withdraw(self) -> bytes:
        """Drop the bullets that the server was still flying when the player boarded. Returns their waiting events."""
        dropped = [self._flights.pop(number) for number, flight in list(self._flights.items()) if not flight.end]
        return b"".join(event for flight in dropped for _, event in flight.passing)

    def follow(self, view: ClientView) -> bytes:
        """Bring the bullets up to `view`, and add them to the tracers. Returns the events that are due."""
        time, ready = int(view.time) / SUBTICKS, bytearray()
        most, self._time = _CATCH_UP * (time - self._time), time
        for number, flight in list(self._flights.items()):
            bullet, due = flight.row[0], min(flight.age_at(time), flight.drawn + most)
            while bullet.age < due and self._step(flight, view, ready):
                pass
            flight.drawn = min(max(flight.drawn, due), float(bullet.age))
            is_over = self._is_over(flight)
            while flight.passing and (is_over or flight.passing[0][0] <= time + 1.0):
                ready += flight.passing.pop(0)[1]
            if is_over:
                ready += b"".join(self._flights.pop(number).held)
            else:
                self._load(flight)
                self._scratch.trace(float(bullet.age - flight.drawn))
        return bytes(ready)

    def _taken_from(self, bullets: Bullets, tick: int) -> _Flight:
        bullets.count -= 1
        return _Flight(bullets.rows[bullets.count :][:1].copy(), tick, self._delay)

    def _add(self, number: int, flight: _Flight) -> None:
        if len(self._flights) < _MAX_FLIGHTS:
            self._flights[number] = flight

    def _load(self, flight: _Flight) -> None:
        self._scratch.bullets.count, self._scratch.bullets.rows[:1] = 1, flight.row

    def _is_over(self, flight: _Flight) -> bool:
        """It has arrived, or no word will come: the server never fired it, or has nothing to say of its end."""
        bullet = flight.row[0]
        if flight.drawn == bullet.age:
            if flight.end and length(flight.end[1] - vec(bullet.position)) <= _SAME_PLACE:
                return True
            if flight.stopped and not flight.end and bullet.definition.blast.radius == 0.0:
                return True
        last_tick = flight.tick_at(min(int(bullet.age), ticks(bullet.definition.seconds)))
        return self._time > last_tick + 2.0 * _PATIENCE * flight.delay

    def _step(self, flight: _Flight, view: ClientView, ready: bytearray) -> bool:
        """Fly for one tick, and add a bounce to `ready`. Returns False if the bullet must stay where it is."""
        bullet = flight.row[0]
        tick = flight.tick_at(int(bullet.age) + 1)
        if flight.end:
            way, stride = flight.end[1] - vec(bullet.position), float(bullet.definition.speed) * TICK
            if flight.stopped or tick > flight.end[0] or length(way) <= stride:
                return _approach(bullet, limited(way, stride))
        if flight.stopped:
            return False

        # The server tests it against the present of that tick, which the view shows once it has come so far.
        now, log = self._combat.candidates.now, self._scratch.log
        copy_view(now, view)
        now.time, now.lead, log.count = min(tick * SUBTICKS, view.time + SUBTICKS), 0, 0
        if flight.end or self._time > tick + _PATIENCE * flight.delay:
            now.samples = 0  # nobody stopped it here
        self._load(flight)
        fly_bullets(self._combat, self._scratch.characters, self._packed_tuning, at_tick(self._collision, tick))
        events = logged(log)
        if any(event.flags & EventFlag.SPENT and not is_of(event, _OF_THE_WORLD) for event in events):
            return False
        flight.row[:], flight.stopped = self._scratch.bullets.rows[:1], self._scratch.bullets.count == 0
        if len(events):
            events["flags"] |= EventFlag.PREDICTED.value
            ready += events[events["kind"] == EventKind.IMPACT].tobytes()
        return True


def _approach(bullet: Bullet, step: Vec3) -> bool:
    if length(step) <= _SAME_PLACE:
        return False
    store(bullet.position, vec(bullet.position) + step)
    store(bullet.velocity, step / TICK)
    bullet.age += 1
    bullet.flown += length(step)
    return True
