"""Steps the powers of elites. Each rests until it has a use, warns, acts, and rests again.

Only the server runs this. Clients draw and sound every power from net states, so replays and late joiners need no more.
"""

from game.core.geometry import nearest_fraction
from game.core.kernels import Array, Table, inline
from game.core.vec import dot, length, lerp, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.conditions.shoved import shove
from game.sim.character.intent import heading_of
from game.sim.character.stance import chest_of
from game.sim.character.state import Character, EliteState
from game.sim.elites.suits import is_within
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import NOBODY, TICK, TICK_RATE, ticks
from game.sim.net_state import MoveMode, PowerPhase, is_npc
from game.sim.world import is_standing_player
from game.tuning.npcs.elites import RepeatedPower, Suit
from game.tuning.tuning import Tuning

_LOOK_TICKS = 6  # between two searches for a use, which cost rays
_AHEAD = 0.3  # a cosine: an elite does not notice a player who creeps up behind it
_ALARMED_TICKS = TICK_RATE  # after a wound


@inline
def step_elites(
    characters: Table[Character], slots: Array, log: EventLog, tick: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    for slot in slots:
        characters[slot].elite.healed = characters[slot].elite.warded = False
    for slot in slots:
        me = characters[slot]
        if me.elite.suit == Suit.DIAMONDS:
            _step_diamonds(me, slot, log, tuning)
        elif me.elite.suit == Suit.NONE or me.mode == MoveMode.DEAD:
            me.elite.phase, me.elite.progress = PowerPhase.RESTING, 0.0
        elif me.elite.suit == Suit.HEARTS:
            _step_hearts(characters, slots, slot, tuning)
        elif me.elite.suit == Suit.SPADES:
            _step_spades(characters, slots, slot, tick, tuning, collision)
        else:
            _step_clubs(characters, slots, slot, tick, tuning, collision)


@inline
def _is_ready(elite: EliteState) -> bool:
    return elite.phase == PowerPhase.RESTING and elite.wait == 0


@inline
def _advance(elite: EliteState, power: RepeatedPower, has_use: bool) -> bool:
    """Returns whether the power begins to act in this tick."""
    warning, active, begins = max(ticks(power.warning_seconds), 1), max(ticks(power.active_seconds), 1), False
    elite.wait = max(elite.wait - 1, 0)
    if elite.wait == 0:
        if elite.phase == PowerPhase.WARNING:
            elite.phase, elite.wait, begins = PowerPhase.ACTIVE, active, True
        elif elite.phase == PowerPhase.ACTIVE:
            elite.phase, elite.wait = PowerPhase.RESTING, ticks(power.rest_seconds)
        elif has_use:
            elite.phase, elite.wait = PowerPhase.WARNING, warning
    whole = warning if elite.phase == PowerPhase.WARNING else active
    elite.progress = 0.0 if elite.phase == PowerPhase.RESTING else 1.0 - elite.wait / whole
    return begins


@inline
def _is_living_npc(character: Character) -> bool:
    return is_npc(character.archetype) and character.mode != MoveMode.DEAD


@inline
def _is_target(character: Character) -> bool:
    return is_standing_player(character) and character.vitals.protection == 0


@inline
def _nearest_seen(
    characters: Table[Character], slots: Array, me: Character, reach: float, tuning: Tuning, collision: CollisionWorld
) -> int:
    """The slot of a player, or NOBODY."""
    nearest, eye = NOBODY, chest_of(me, tuning.bodies[me.archetype].movement)
    for slot in slots:
        other = characters[slot]
        if _is_target(other) and is_within(other, me, reach):
            offset = vec(other.position) - vec(me.position)
            is_ahead = dot(tangent(offset, unit(eye)), heading_of(me)) > _AHEAD
            if is_ahead and not ray(collision, eye, chest_of(other, tuning.movement)).hit:
                nearest, reach = slot, length(offset)
    return nearest


@inline
def _step_hearts(characters: Table[Character], slots: Array, own_slot: int, tuning: Tuning) -> None:
    me, hearts, has_use = characters[own_slot], tuning.elites.hearts, False
    for slot in slots:
        other = characters[slot]
        if slot == own_slot or not _is_living_npc(other) or not is_within(other, me, hearts.reach):
            continue
        full = tuning.match.health.health + other.modifiers.extra_health
        if other.vitals.health < full - 1e-6:
            has_use = True
            if me.elite.phase == PowerPhase.ACTIVE and not other.elite.healed:  # two hearts heal no faster than one
                other.vitals.health = min(other.vitals.health + hearts.heal_per_second * TICK, full)
                other.elite.healed = True
    _advance(me.elite, hearts, has_use)


@inline
def _step_spades(
    characters: Table[Character], slots: Array, own_slot: int, tick: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    me, spades, has_use = characters[own_slot], tuning.elites.spades, False
    if _is_ready(me.elite) and (tick + own_slot) % _LOOK_TICKS == 0:
        has_use = _nearest_seen(characters, slots, me, spades.alarm_distance, tuning, collision) != NOBODY
        for slot in slots:
            other = characters[slot]
            is_hurt = other.vitals.hurt_tick > 0 and tick - other.vitals.hurt_tick < _ALARMED_TICKS
            has_use |= is_hurt and is_npc(other.archetype) and is_within(other, me, spades.reach)
    _advance(me.elite, spades, has_use)
    if me.elite.phase == PowerPhase.ACTIVE:
        for slot in slots:
            other = characters[slot]
            if _is_living_npc(other) and is_within(other, me, spades.reach):
                other.elite.warded = True


@inline
def _step_clubs(
    characters: Table[Character], slots: Array, own_slot: int, tick: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    """The lane runs through the place where its target stood as the warning began, however the elite moves."""
    me, clubs, target = characters[own_slot], tuning.elites.clubs, NOBODY
    if _is_ready(me.elite) and (tick + own_slot) % _LOOK_TICKS == 0:
        target = _nearest_seen(characters, slots, me, clubs.reach, tuning, collision)
        if target != NOBODY:
            store(me.elite.aim, vec(characters[target].position))
    if not _advance(me.elite, clubs, target != NOBODY):
        return
    start, eye = vec(me.position), chest_of(me, tuning.bodies[me.archetype].movement)
    along = unit(vec(me.elite.aim) - start)
    end = start + along * clubs.reach
    for slot in slots:
        other = characters[slot]
        feet = vec(other.position)
        aside = length(lerp(start, end, nearest_fraction(start, end, feet)) - feet)
        is_in_lane = _is_target(other) and aside <= clubs.lane_radius and dot(feet - start, along) > 0.0
        if is_in_lane and not ray(collision, eye, chest_of(other, tuning.movement)).hit:
            up = unit(feet)
            shove(other, tangent(along, up) * clubs.shove_speed + up * clubs.lift_speed, own_slot)


@inline
def _step_diamonds(me: Character, slot: int, log: EventLog, tuning: Tuning) -> None:
    """The mode lays the crystals when it reads the spill. The burst comes before the body is removed."""
    elite, diamonds = me.elite, tuning.elites.diamonds
    if me.mode != MoveMode.DEAD or elite.phase == PowerPhase.ACTIVE:
        return
    due = max(ticks(min(diamonds.warning_seconds, tuning.species.lying_seconds)), 1)
    elite.phase, elite.progress = PowerPhase.WARNING, min(me.vitals.dead_ticks / due, 1.0)
    if me.vitals.dead_ticks >= due:
        elite.phase = PowerPhase.ACTIVE
        spill = emit(log, EventKind.SPILL, NOBODY, vec(me.position), unit(vec(me.position)))
        spill.target, spill.suit, spill.cargo = slot, Suit.DIAMONDS, diamonds.crystals * diamonds.crystal_value
