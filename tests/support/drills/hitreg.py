"""The drills of hit registration, and the faults that each must notice."""

import itertools
import random
from dataclasses import replace as changed

from msgspec.structs import replace

from game.sim.combat.state import new_combat
from game.sim.lag_compensation.client_view import SUBTICKS, true_view
from game.sim.lag_compensation.history import new_history
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import TICK
from game.tuning.skeleton import Part
from game.tuning.weapons import FireMode
from tests.support.drills.hitreg_cast import (
    BLADE,
    CONE,
    CROQUET,
    RESIDENTS,
    RIFLE,
    TEAPOT,
    armed,
    dummy,
    multitude,
    resident,
)
from tests.support.drills.hitreg_trial import Hands, Trial, uneven_frames

_RIFLE = armed(replace(RIFLE, interval=3 * TICK, burst_gap=TICK, magazine=0))
_CONE = armed(replace(CONE, mode=FireMode.AUTOMATIC, interval=2 * TICK, magazine=0))
_TEAPOT = armed(replace(TEAPOT, mode=FireMode.AUTOMATIC, interval=2 * TICK, magazine=0))
_CROQUET = armed(replace(CROQUET, mode=FireMode.AUTOMATIC, interval=6 * TICK, magazine=0))
_BLADE = armed(replace(BLADE, interval=BLADE.blade.cut_seconds, blade=replace(BLADE.blade, windup_seconds=0.0)))
_MELEE = [
    dummy(0.0, 1.8, strafe=1.5, crouch_seconds=1.1),
    dummy(0.5, 2.6, strafe=2.0),
    dummy(-1.8, 0.5, crouch_seconds=0.9),
    dummy(1.8, 0.5, lean_seconds=1.3),
]
_SWORDPLAY = Hands(half_width=3.0, half_height=5.0, roam=0.4, pace=0.2, steady=0.25)  # it keeps out of contact
_HITCH_SECONDS = 0.1, 0.4

DRILLS = {
    "rifle": (RESIDENTS, _RIFLE, Hands()),
    "full_lobby": (multitude(127 + 64), _RIFLE, Hands()),  # the other players, and the NPCs
    "cone": (RESIDENTS, _CONE, Hands(half_width=3.0, half_height=2.5)),
    "blade": (_MELEE, _BLADE, _SWORDPLAY),
    "contact": (_MELEE, _BLADE, changed(_SWORDPLAY, roam=2.2, pace=0.5)),  # it walks into its targets
    "teapot": (RESIDENTS[:3], _TEAPOT, Hands(drop=0.012)),
    "croquet": (RESIDENTS[:3], _CROQUET, Hands()),
    "head": ([resident("open")], _RIFLE, Hands(half_width=0.25, half_height=0.25, part=Part.HEAD, roam=1.0)),
}


def _forget_lead(view, _tick):
    view.lead = 0


def _ignore_samples(view, tick):
    true_view(view, view.time, view.lead, tick)


def _slip_a_tick(view, _tick):
    view.time -= SUBTICKS


FAULTS = {
    "no_rewind": {"rewind": RewindMode.NONE},
    "lead_forgotten": {"fault": _forget_lead},
    "samples_ignored": {"fault": _ignore_samples},
    "one_tick_off": {"fault": _slip_a_tick},
}


def drill(name, link, hits, **options):
    targets, tuning, mapper = DRILLS[name]
    return Trial(targets, link, tuning, mapper, **options).run(hits)


def with_pushes_unpredicted(link, hits, seed=0):
    """The control for `contact`: the client's prediction is shown nobody to be pushed by."""
    targets, tuning, mapper = DRILLS["contact"]
    trial = Trial(targets, link, tuning, mapper, seed)
    prediction, nobody = trial.player.client.play.prediction, new_combat(new_history()[0], authority=False)
    prediction._surroundings = prediction._surroundings._replace(combat=nobody)
    return trial.run(hits)


def at_slow_frames(name, link, hits, rates, seed=0, **rewind):
    """The drill with frames that come unevenly, between two `rates` a second."""
    targets, tuning, mapper = DRILLS[name]
    frames, mapper = uneven_frames(random.Random(seed), *rates), changed(mapper, lead=2.0 / sum(rates))
    return Trial(targets, link, armed(*tuning.weapons.weapons, **rewind), mapper, seed, fps=frames).run(hits)


def after_hitches(link, hits, clicks, seed=0):
    """The rifle at 60 frames a second, with a hitch after each half second or so. Only a hitch's shots count."""
    dice, mapper = random.Random(seed), Hands(half_width=0.3, half_height=0.6, clicks=clicks)
    spells = ([TICK] * dice.randrange(20, 50) + [dice.uniform(*_HITCH_SECONDS)] for _ in itertools.count())
    trial = Trial(RESIDENTS, link, _RIFLE, mapper, seed, fps=itertools.chain.from_iterable(spells))
    trial.referee.least_frame = _HITCH_SECONDS[0]
    return trial.run(hits)
