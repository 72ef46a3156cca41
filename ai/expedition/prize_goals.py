"""The goals that zones and the crown give a rival: holding what it owns, seizing the crown, and carrying it home."""

from collections.abc import Iterator

from ai.bot import Bot
from ai.expedition.goals import Goal, Offer, arrival, daring, is_hunting, lasts
from ai.nav.search import surface_distance
from game.sim.expedition.timeline import RoundPhase
from game.tuning.files import NonNegative, Positive, Share

_HOMEWARD = "carrying the crown home"
_ALL_IN = 1000.0  # times the worth, once the ship would take the crown
_STAY_SECONDS = 10.0
_GRAB_SECONDS = 2.0
_GRAB_RADIUS, _CHASE_RADIUS = 1.0, 4.0


class Hold(Goal, frozen=True, tag="hold"):
    """Each zone that its side owns: to stay in while it is in no mood to hunt, and to defend when an enemy is there."""

    mood_seconds: Positive
    threatened: Positive  # times the worth

    def ceiling(self) -> float:
        return self.worth * max(self.threatened, 1.0)

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or bot.expedition.crew.fuel:  # nobody takes a zone from a co-op crew
            return
        zones, radius = bot.shared.zones, bot.shared.tuning.match.capture.radius
        for number, owner in enumerate(zones["owner"].tolist()):
            place = bot.shared.zone_places[number]
            if owner != bot.team or not lasts(bot, place, _STAY_SECONDS):
                continue
            if zones["progress"][number] or zones["contested"][number]:
                yield Offer(self.worth * self.threatened * daring(bot), place, radius, "defending its zone")
            elif not is_hunting(bot, self.mood_seconds):
                yield Offer(self.worth, place, radius, "holding its zone")


class SeizeCrown(Goal, frozen=True, tag="seize_crown"):
    """The crown where it lies or will land, or the enemy who wears it. `worth` is for each point that it would pay."""

    least_ambition: Share  # times the worth, for a rival who never hunts; the keenest have all of it
    carried: NonNegative  # times the worth, when it must be taken from someone
    co_op: Share  # times the worth, while a crew is behind with its quota; otherwise it leaves the crown to people

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or (crown := bot.expedition.known_map.crown) is None or crown.team == bot.team:
            return
        worth = self.worth * crown.worth * max(bot.personality.hunting, self.least_ambition)
        if fuel := bot.expedition.crew.fuel:
            worth *= self.co_op * fuel.is_behind
        if lasts(bot, crown.place, _GRAB_SECONDS):
            if crown.team:
                yield Offer(worth * self.carried * daring(bot), crown.place, _CHASE_RADIUS, "hunting the crown")
            else:
                yield Offer(worth, crown.place, _GRAB_RADIUS, "going for the crown")


class CarryCrown(Goal, frozen=True, tag="carry_crown"):
    """While it wears the crown: the ship's site when that is further than `beyond`, and the ship once it is down."""

    beyond: Positive
    within: Positive  # it goes on until it is so near

    def offers(self, bot: Bot) -> Iterator[Offer]:
        if bot.expedition is None or not bot.expedition.crowned:
            return
        known = bot.expedition.known_map
        if arrival(bot, known.ship) >= known.begins[RoundPhase.ESCAPE]:
            radius = known.timeline.rules.ship.radius
            yield Offer(self.worth * _ALL_IN, known.ship, radius, "boarding with the crown", discreet=True)
        elif surface_distance(bot.position, known.ship) > (self.within if _HOMEWARD in bot.state else self.beyond):
            yield Offer(self.worth, known.ship, self.within / 2, _HOMEWARD)


PrizeGoal = CarryCrown | Hold | SeizeCrown
