"""What a bot does while it is downed."""

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot
from ai.nav.search import surface_distance
from game.sim.expedition.timeline import RoundPhase
from game.tuning.files import NonNegative


class Crawl(Behaviour, frozen=True, tag="crawl"):
    """Into the ship if that is near, or else towards the nearest mate. It keeps still for one who is `within` reach."""

    within: NonNegative

    def decide(self, bot: Bot) -> Orders | None:
        if bot.expedition is None or not (crew := bot.expedition.crew).downed:
            return None
        known, bot.state = bot.expedition.known_map, "downed"
        radius = known.timeline.rules.ship.radius
        has_landed = crew.may_board and bot.now >= known.begins[RoundPhase.ESCAPE]
        if has_landed and surface_distance(bot.position, known.ship) < radius + self.within:
            return Orders(Locomotion.TRAVEL, known.ship, Trigger.HOLD)
        if crew.rescuer and surface_distance(bot.position, crew.rescuer) > self.within:
            return Orders(Locomotion.TRAVEL, crew.rescuer, Trigger.HOLD)
        return Orders(trigger=Trigger.HOLD)
