"""A scripted player. Its strategy reads the frame and names a goal; its hands are a rival's, with a person's limits.

The hands find paths, aim and dodge. They know an enemy only by a sight line or a sound, and so know less than a frame.
Every strategy that fires has the same habits in a fight.
"""

from collections import deque

from msgspec.structs import replace

from ai.behaviours.boss import DodgeBoss
from ai.behaviours.fighting import ChooseWeapon, Fight
from ai.behaviours.goals import travel_to
from ai.behaviours.leaping import FreeMate
from ai.behaviours.tactics import Evade, FallBack
from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Bot, Personality
from ai.bot_manager import BotManager
from ai.expedition import shopping
from ai.expedition.controller import ExpeditionController
from ai.expedition.flock_spotting import NO_FLOCK, spot_flock
from ai.expedition.knowledge import ExpeditionKnowledge, KnownMap
from ai.nav.navigator import Navigator
from ai.profiles import Skill, load_profile
from ai.think_scheduler import DECIDE_TICKS
from game.client.expedition.objective import Task, Tone, ship_site, surface_distance
from game.protocol.expedition import Choose, Decline
from game.sim.limits import ticks

LIMITS = Skill(
    reaction_seconds=0.3,
    aim_error_degrees=2.0,
    settled_share=1.0,
    settle_seconds=1.0,
    turn_degrees_per_second=500.0,
    rest_seconds=0.35,
)
PRACTISED = Personality(distance=10.0, caution=0.7, swinging=0.5, hopping=0.3)
NEWCOMER = replace(PRACTISED, swinging=0.0, hopping=0.0)

_RIVAL = replace(load_profile("rival"), skills={"normal": LIMITS})
_REACTION = ticks(LIMITS.reaction_seconds)
_FIGHT = Fight(pace=1.0, charge_pace=2.0)
_FLIGHT = Evade(laden=0.0, within=18.0, wounded=1.0)
_RETREAT = next(behaviour for behaviour in _RIVAL.behaviours if isinstance(behaviour, FallBack))
_DEPOSITS, _IN_RINGS = (Task.BANK, Task.BOARD), (Task.CAPTURE, Task.HOLD)

# Metres within which an enemy in sight is fought, by what the player is about.
_ON_THE_WAY, _AT_THE_GOAL, _WHEN_HURT, _CAUGHT = 11.0, 25.0, 20.0, 5.0
_IN_PASSING = 4.5  # metres: what lies so near is picked up before a fight
_PROVOKED_SECONDS = 2.0
_UNDER_THE_FLOCK = 14.0


def is_time_to_look(tick):
    """Five times a second, and just a reaction time before the hands decide."""
    return (tick + _REACTION) % DECIDE_TICKS == 0


class Hands(BotManager):
    """Of the people on one world. They share the navigation graph of the server's `director`, and nothing else."""

    def __init__(self, world, director):
        graph = director.bot_manager.shared.navigator.graph
        super().__init__(world, Navigator(world.planet, world.packed_tuning, graph=graph))
        self._hazards = ExpeditionController(world, world.expedition, self, [])

    def act(self, birds_attack):
        self._hazards.think([])
        self.think()
        if birds_attack or self._world.tick <= self.hunts_until:
            self.fend_off_birds()

    def shoot_at_birds(self, bot):
        """Returns the ground under the flock, if one is in sight."""
        world, ground, reach = self._world, self.shared.navigator.ground, _RIVAL.senses.sight_range
        me = world.characters[bot.slot]
        flock, _, place = spot_flock(world.flocks, me, reach, ground, bot.noticed, world.packed_tuning)
        if flock == NO_FLOCK:
            return None
        self.hunt(bot.slot, flock)
        return place


class Person:
    def __init__(self, strategy, habits=PRACTISED):
        self.strategy, self.goal = strategy, None
        self._habits, self._seen, self._map, self._knowledge = habits, deque(), None, None

    def take_seat(self, hands, slot, team):
        kinds = (ChooseWeapon, DodgeBoss, FreeMate) if self.strategy.plan.fires else DodgeBoss
        reflexes = [behaviour for behaviour in _RIVAL.behaviours if isinstance(behaviour, kinds)]
        way = [self._hurry, _RETREAT, self._fight, self._fowl] if self.strategy.plan.fires else [self._hurry, _FLIGHT]
        steps = [self._orient, *reflexes, *way, self._go]
        self.bot = Bot(
            slot, team, hands.shared, [_Step(step) if callable(step) else step for step in steps], self._habits
        )
        self._hands, self._wishes = hands, shopping.wish_list(_RIVAL.upgrades, slot)
        hands.enlist(self.bot, _RIVAL.skill("normal", self._habits))

    def look(self, scene, tick):
        """Read a frame. What it says is acted on a reaction time later."""
        expedition = scene.expedition
        self._map = self._map or KnownMap(expedition.timeline, ship_site(expedition), [])
        knowledge = ExpeditionKnowledge(self._map, expedition.cargo, depositing=expedition.extraction is not None)
        goal = self.strategy.goal(scene)
        if goal.task == Task.ESCAPE and goal.place is None and self._seen:  # the hands dodge, and then go on
            goal = self._seen[-1][1]
        self._seen.append((tick + _REACTION, goal, knowledge))
        if not self.goal or any(seen.place != self.goal.place for _, seen, _ in self._seen):
            self._hands.blackboards[scene.slot].decided.calm = False  # calm hands would skip their next decisions

    def answer(self, expedition):
        """The message that answers an offer of upgrades, if there is one."""
        inventory = expedition.inventory_update.inventory
        if not inventory.offer:
            return None
        choice = shopping.answer(inventory, self._wishes, expedition.rules.catalogue)
        return Choose(*choice) if choice else Decline(inventory.offer)

    def _orient(self, bot):
        while self._seen and self._seen[0][0] <= ticks(bot.now):
            _, self.goal, self._knowledge = self._seen.popleft()
        bot.expedition = self._knowledge
        return None if self.goal else Orders(trigger=Trigger.HOLD)

    def _distance(self, bot, place):
        return surface_distance(place, self.goal.place or place, bot.shared.planet.radius)

    def _hurry(self, bot):
        """What is urgent, or at hand, comes before any fight."""
        goal = self.goal
        if goal.place is None or goal.task in (*_IN_RINGS, Task.HUNT):
            return None
        is_at_hand = self._distance(bot, bot.position) < goal.within + _IN_PASSING
        return self._go(bot) if is_at_hand or goal.tone == Tone.URGENT else None

    def _fight(self, bot):
        """Only a hunter follows an enemy out of sight, and nobody leaves a ring for one who is outside it."""
        goal, report = self.goal, bot.report
        if bot.enemy is None or not (report.in_sight or goal.task == Task.HUNT or report.since_update < 0.5):
            return None
        is_hurt, from_goal = report.since_hurt < _PROVOKED_SECONDS, self._distance(bot, bot.enemy)
        if goal.task in _IN_RINGS and self._distance(bot, bot.position) < goal.within < from_goal:
            return None
        if goal.task in _DEPOSITS:
            reach = _CAUGHT if is_hurt else 0.0
        elif goal.task in (*_IN_RINGS, Task.HUNT, Task.CROWN) and from_goal < goal.within + _ON_THE_WAY:
            reach = _AT_THE_GOAL
        else:
            reach = _WHEN_HURT if is_hurt else _ON_THE_WAY
        return _FIGHT.decide(bot) if report.distance < reach else None

    def _fowl(self, bot):
        if self.strategy.plan.hunts_birds and self.goal.task in (Task.GATHER, Task.SEARCH):
            place = self._hands.shoot_at_birds(bot)
            return place and Orders(Locomotion.TRAVEL, place, within=_UNDER_THE_FLOCK)
        return None

    def _go(self, bot):
        goal, report = self.goal, bot.report
        place, within = goal.place or bot.position, goal.within
        is_new, bot.about, bot.state = place != bot.about, place, goal.text
        if self._distance(bot, bot.position) > 0.7 * within + 0.5:
            return travel_to(bot, place, within)
        # It moves about while it waits. Where it deposits it starts no fight, since a wound would hold it up.
        is_under_way = not (is_new or report.arrived) and bot.orders.goal != place
        spot = bot.orders.goal if is_under_way else bot.somewhere_near(place, 0.6 * within)
        shoots = self.strategy.plan.fires and (goal.task not in _DEPOSITS or report.since_hurt < _PROVOKED_SECONDS)
        pace = 1.0 if bot.enemy else 0.6
        return Orders(Locomotion.TRAVEL, spot, Trigger.SIGHTED if shoots else Trigger.WATCH, pace, min(within / 4, 1.0))


class _Step:
    """A method in the place of a behaviour."""

    def __init__(self, decide):
        self.decide = decide
