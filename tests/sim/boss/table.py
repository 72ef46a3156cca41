"""The last planet's world, with its boss about to hatch, stepped without a server."""

from msgspec.structs import replace

from game.core.kernels import new_row
from game.core.vec import tangent, turned, unit, vec
from game.sim.boss.interpolation import interpolate_boss
from game.sim.boss.sample import SHELL, PosedBoss, Stance
from game.sim.boss.seen import seen_boss
from game.sim.events import EventKind, announce
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS, true_view
from game.sim.limits import BOSS, TICK
from game.sim.rules.spawning import place_character
from game.tuning.danger import Stage
from tests.support.expeditions import Trip
from tests.support.stepper import GROUNDED


def last_planet(stage=None, **boss):
    """Rules with no meteors, and a boss that hatches as the round begins."""
    expedition = replace(GROUNDED.expedition, meteors=replace(GROUNDED.expedition.meteors, seconds_apart=1e6))
    stage = replace(stage or Stage(), planet_number=expedition.planets)
    boss = replace(GROUNDED.boss, **{"hatches": 0.0, "hatch_seconds": 0.5} | boss)
    return replace(GROUNDED, expedition=expedition, stage=stage, boss=boss)


class Table(Trip):
    def __init__(self, rules=None, biome="meadow", players=1):
        super().__init__(rules or last_planet(), crystals=False, biome=biome)
        self.boss = self.world.mode._boss
        for slot in range(players):
            self.add(slot)
            self.stand(slot, 14.0, slot * 1.0)

    def stand(self, slot, distance, bearing=0.0):
        """On the crust so far from the boss, and facing it."""
        boss = self.boss
        ground = boss.ground.floor(boss.centre + turned(boss.heading, boss.up, bearing) * distance).point
        self.put(slot, ground)

    def put(self, slot, ground):
        place_character(self.world, slot, ground, tangent(self.boss.centre - ground, unit(ground)))
        self.world.characters[slot].vitals.protection = 0

    def seen(self):
        posed, combat = new_row(PosedBoss), self.world.combat
        interpolate_boss(posed, combat.boss, ALL_SAMPLES, combat.candidates.now, self.world.packed_tuning.birds)
        return seen_boss(posed, self.boss.rules)

    def strike(self, damage, part=SHELL, actor=0, direction=None):
        """A hit, which lands in the one step that this takes. Returns it as the server left it."""
        blow = {"damage": damage, "part": part, "direction": direction or self.boss.heading}
        announce(self.world.events, EventKind.BOSS_HIT, self.boss.centre, actor=actor, target=BOSS, **blow)
        self.run(TICK)
        return self.of_kind(EventKind.BOSS_HIT)[-1]

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            tick = self.world.tick + 1
            for slot in self.expedition.round_stats:
                true_view(self.world.combat.shooters[slot].this_view, tick * SUBTICKS, 0, tick)
            super().run(TICK)

    def until(self, stance, seconds=30.0):
        for _ in range(round(seconds / TICK)):
            if self.boss.stance == stance:
                return
            self.run(TICK)
        raise AssertionError(f"the boss is {self.boss.stance.name}, and was never {stance.name}")

    def stun(self):
        self.boss.daze, self.boss.has_attacked = 1.0, True
        self.until(Stance.STUNNED)

    def loosen(self):
        """Go straight to the end of its last phase, and break the last weak point."""
        self.until(Stance.STALKING)
        self.boss.phase, self.boss.healths[:-1] = len(self.boss.rules.phases) - 1, [0.0] * 6
        self.stun()
        self.strike(1e6, part=7)
        self.until(Stance.LOOSE)

    def push_to_pocket(self, seconds, actor=0):
        """Four rifle bullets a second, which is less than half of what one player can land."""
        for _ in range(round(4 * seconds)):
            if self.boss.stance != Stance.LOOSE:
                return
            self.strike(14.0, actor=actor, direction=tangent(self.boss.mark - self.boss.centre, self.boss.up))
            self.run(0.25)

    def position(self, slot):
        return vec(self.world.characters[slot].position)
