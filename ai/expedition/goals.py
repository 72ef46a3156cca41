"""The goals of the utility AI: each lists places that a rival could go to, and what they are worth."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ai.bot import Bot
from ai.expedition.knowledge import ExpeditionKnowledge
from ai.nav.search import surface_distance
from game.core.hashing import combine, hash01
from game.core.vec import Vec3, vec
from game.sim.expedition.cargo import bank_rate
from game.sim.expedition.timeline import RoundPhase
from game.tuning.files import NonNegative, Positive, Section

_HEADWAY = 0.8  # expected speed as a fraction of a sprint, since paths wind and climb
_GATHER_RADIUS = 1.0
_HUNT_RADIUS = 6.0
_HUNT_SECONDS = 10.0
_TRIES = 8  # to find a place that will not collapse
_ROAM_RADIUS = 12.0
_COMMITTED = 1000.0  # times the worth, once it has begun to deposit or has no time to spare
_RACING = "racing for the ship"  # a bot that has set off does not turn back for having made good time
_NEARLY = 0.8  # with this fraction of the cargo for a better rate, it holds out for the rest
_REGROUPING = "rejoining the crew"
_NEEDED = 2.0  # times the worth of crystals, while a co-op crew is behind with its quota
_PROMPT = 3.0  # the least urgency of a deposit that a co-op crew is waiting for
_MARGIN_SECONDS = 6.0  # that a checkpoint must outlast the deposit by


class Offer(NamedTuple):
    worth: float
    place: Vec3
    within: float  # the arrival radius; the bot stays while the offer stands
    state: str
    discreet: bool = False  # while it waits there, it fires only once it has been hurt


class Goal(Section, frozen=True, tag_field="kind"):
    worth: Positive

    def ceiling(self) -> float:
        """An upper bound on this goal's offers, so that it can be skipped while a better one stands."""
        return math.inf

    def offers(self, bot: Bot) -> Iterator[Offer]:
        raise NotImplementedError


def arrival(bot: Bot, place: Vec3) -> float:
    """When the bot would be there, if it set off now."""
    return bot.now + _travel_seconds(bot, bot.position, place)


def _travel_seconds(bot: Bot, start: Vec3, end: Vec3) -> float:
    return surface_distance(start, end) / (_HEADWAY * bot.shared.tuning.movement.run.sprint_speed)


def daring(bot: Bot) -> float:
    """Its willingness to go where fights are: 1 when unhurt and empty, and halved by cargo equal to its nerve."""
    return bot.report.vitality / (1.0 + (bot.expedition.cargo / bot.personality.nerve) ** 2 if bot.expedition else 1.0)


def is_hunting(bot: Bot, mood_seconds: float) -> bool:
    """Its mood, which it rolls again every so often."""
    return hash01(combine(int(bot.now / mood_seconds), bot.shared.planet.spec.seed), bot.slot) < bot.personality.hunting


def lasts(bot: Bot, place: Vec3, stay_seconds: float) -> bool:
    """Whether the ground there holds for long enough to go and stay a while."""
    if bot.expedition is None:
        return True
    known = bot.expedition.known_map
    is_far_off = _latest_arrival(bot) + stay_seconds < known.begins[RoundPhase.COLLAPSE]
    return is_far_off or known.holds(place, arrival(bot, place) + stay_seconds)


def _latest_arrival(bot: Bot) -> float:
    """Anywhere on the planet."""
    return bot.now + math.pi * math.hypot(*bot.position) / (_HEADWAY * bot.shared.tuning.movement.run.sprint_speed)


class Gather(Goal, frozen=True, tag="gather"):
    """The best crystal or dropped cargo that the bot has seen. `worth` is for each unit of its value."""

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition and (find := bot.expedition.find):
            need = _NEEDED if (fuel := bot.expedition.crew.fuel) and fuel.is_behind else 1.0
            yield Offer(self.worth * need * find.value, find.place, _GATHER_RADIUS, "gathering")


class Revive(Goal, frozen=True, tag="revive"):
    """A downed team mate whom it can reach in time, without missing the ship for it."""

    def ceiling(self) -> float:
        return self.worth

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or (casualty := bot.expedition.crew.casualty) is None:
            return
        rules, place = bot.shared.tuning.match.downed, casualty.place
        is_there = surface_distance(bot.position, place) < rules.revive_reach
        known = bot.expedition.known_map
        spare = known.timeline.rules.ship.seconds + _MARGIN_SECONDS  # after the way back to the ship
        back = arrival(bot, place) + rules.revive_seconds + _travel_seconds(bot, place, known.ship)
        in_time = is_there or arrival(bot, place) < casualty.bleeds_out
        if in_time and back + spare < known.begins[RoundPhase.OVER] and lasts(bot, place, rules.revive_seconds):
            yield Offer(self.worth, place, 0.8 * rules.revive_reach, "reviving")


class Regroup(Goal, frozen=True, tag="regroup"):
    """Its leader in a co-op crew, once that is further than `beyond`. The worth grows with the distance squared."""

    beyond: Positive
    within: Positive  # it goes on until it is so near

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or (leader := bot.expedition.crew.leader) is None:
            return
        distance = surface_distance(bot.position, leader)
        if distance > (self.within if bot.state.startswith(_REGROUPING) else self.beyond) and lasts(bot, leader, 0.0):
            yield Offer(self.worth * max(distance / self.beyond, 1.0) ** 2, leader, self.within / 2, _REGROUPING)


class Hunt(Goal, frozen=True, tag="hunt"):
    """The laden and the leader, who are on the map, while the bot is in the mood. `worth` is for each unit of prize."""

    mood_seconds: Positive

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or not bot.expedition.known_map.marked:
            return
        if is_hunting(bot, self.mood_seconds):
            for team, prize, place in bot.expedition.known_map.marked:
                if team != bot.team and lasts(bot, place, _HUNT_SECONDS):
                    yield Offer(self.worth * prize * daring(bot), place, _HUNT_RADIUS, "hunting")


class Capture(Goal, frozen=True, tag="capture"):
    """Each live zone that is not the bot's. Every bot has its own favourites."""

    def offers(self, bot: Bot) -> Iterator[Offer]:
        zones, capture = bot.shared.zones, bot.shared.tuning.match.capture
        for number, (owner, dormant) in enumerate(zip(zones["owner"].tolist(), zones["dormant"].tolist(), strict=True)):
            place = bot.shared.zone_places[number]
            if owner != bot.team and not dormant and lasts(bot, place, 1.5 * capture.seconds_alone):
                liking = 0.8 + 0.1 * ((bot.slot + 2 * number) % 5)
                yield Offer(self.worth * liking * daring(bot), place, capture.radius, "capturing")


class Roam(Goal, frozen=True, tag="roam"):
    """Another place now and then. When little ground is left, the ship's site."""

    seconds: Positive

    def ceiling(self) -> float:
        return self.worth

    def offers(self, bot: Bot) -> Iterator[Offer]:
        spawns, seed = bot.shared.planet.spawns["position"], combine(int(bot.now / self.seconds), bot.slot)
        for attempt in range(_TRIES):
            place = vec(spawns[combine(seed, attempt) % len(spawns)])
            if lasts(bot, place, self.seconds):
                yield Offer(self.worth, place, _ROAM_RADIUS, "roaming")
                return
        if bot.expedition:
            yield Offer(self.worth, bot.expedition.known_map.ship, _ROAM_RADIUS, "roaming")


class Extract(Goal, frozen=True):
    upgrade_worth: NonNegative  # the value in cargo of each unsaved upgrade

    def urgency(self, bot: Bot, expedition: ExpeditionKnowledge) -> float:
        """`(stake / nerve) ** 2`, where wounds make the stake count up to double.

        Once a co-op crew carries what its quota lacks, whoever has a fair part of that deposits it promptly.
        """
        stake = expedition.cargo + self.upgrade_worth * expedition.unsaved
        urgency = (stake * (2.0 - bot.report.vitality) / bot.personality.nerve) ** 2
        fuel = expedition.crew.fuel
        is_awaited = fuel and 0 < fuel.shortfall <= min(fuel.carried, 4 * expedition.cargo)
        return max(urgency, _PROMPT) if is_awaited else urgency


class Bank(Extract, frozen=True, tag="bank"):
    """Each checkpoint that will be open on arrival. The last chance counts double, and a better rate for more."""

    last_call_seconds: NonNegative

    def offers(self, bot: Bot) -> Iterator[Offer]:
        expedition = bot.expedition
        if expedition is None or not (expedition.cargo or expedition.unsaved):
            return
        known, terms = expedition.known_map, expedition.known_map.timeline.rules.banking
        worth = self.worth * (_COMMITTED if expedition.depositing else self.urgency(bot, expedition))
        if any(_NEARLY * step.cargo <= expedition.cargo < step.cargo for step in terms.greed):
            worth /= 2.0
        if not expedition.crew.fuel:  # among rivals, its zones may be lost before the next chance
            worth *= bank_rate(0, bot.shared.zones["owner"].tolist().count(bot.team), known.timeline.rules) ** 2
        opens, closes = known.begins[RoundPhase.BANKING], known.begins[RoundPhase.ESCAPE]
        for place in known.checkpoints:
            there = arrival(bot, place)
            stay = 0.0 if expedition.depositing else terms.seconds
            if opens <= there < closes - stay and lasts(bot, place, stay + _MARGIN_SECONDS):
                closing = there + self.last_call_seconds > closes or not lasts(bot, place, self.last_call_seconds)
                yield Offer(worth * (2.0 if closing else 1.0), place, terms.radius, "banking")


class Board(Extract, frozen=True, tag="board"):
    """The ship: once it is down and the stake is high, and in any case when the bot's time to spare has run out.

    Those who come early start no fight, since a wound would hold them up too. The latecomers fight for their places.
    """

    def offers(self, bot: Bot) -> Iterator[Offer]:
        expedition = bot.expedition
        if expedition is None:
            return
        known, terms = expedition.known_map, expedition.known_map.timeline.rules.ship
        spare = terms.seconds + bot.personality.spare_seconds
        if _latest_arrival(bot) + spare < known.begins[RoundPhase.ESCAPE]:
            return
        crew = expedition.crew
        there = arrival(bot, known.ship)
        late = there + terms.seconds + bot.personality.spare_seconds > known.begins[RoundPhase.OVER]
        if not crew.may_board:  # the ship would take only its cargo
            if expedition.cargo and there >= known.begins[RoundPhase.ESCAPE]:
                urgency = _COMMITTED if late or expedition.depositing else self.urgency(bot, expedition)
                yield Offer(self.worth * urgency, known.ship, terms.radius, "fuelling the ship")
            elif late and crew.fuel and crew.fuel.shortfall <= crew.fuel.carried and not crew.is_barred:
                yield Offer(self.worth, known.ship, terms.radius, "waiting for fuel")
        elif late or (bot.state.startswith(_RACING) and there >= known.begins[RoundPhase.ESCAPE]):
            yield Offer(self.worth * _COMMITTED, known.ship, terms.radius, _RACING)
        elif there >= known.begins[RoundPhase.ESCAPE]:
            urgency = max(self.urgency(bot, expedition), _PROMPT if crew.fuel else 0.0)
            yield Offer(self.worth * urgency, known.ship, terms.radius, "boarding", discreet=not crew.fuel)


AnyGoal = Bank | Board | Capture | Gather | Hunt | Regroup | Revive | Roam
