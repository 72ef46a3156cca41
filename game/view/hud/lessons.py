"""Teaches each planet's own ideas. A lesson is one line, shown when it first matters, and never again once read."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.client.expedition.mates import mates_of
from game.client.expedition.prizes import zones_owned
from game.client.frame import Scene
from game.client.prediction.controls import Control
from game.client.settings.store import Settings
from game.client.surroundings import Surroundings
from game.core.arrays import lengths
from game.planet.breaking.pieces import PieceKind
from game.planet.planet import Surface
from game.sim.birds.sample import BirdFlight
from game.sim.boss.sample import Stance, is_solid
from game.sim.character.tide import flood_warning
from game.sim.expedition.inventory import perks_of
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from game.sim.prizes.state import CrownPhase
from game.tuning.npcs.elites import Suit
from game.view.characters.weapon_visuals import weapon_of
from game.view.elites.wearers import wearers_in
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.hud.sight.leaps import leapers_near
from game.view.input.bindings import Labels
from game.view.render.throttle import Throttle

READING_SECONDS = 7.0
_REST_SECONDS = 4.0  # between two lessons
_BOSS_REACH = 45.0  # metres


@dataclass(frozen=True)
class Lesson:
    text: str  # `{key}` stands for the label of `key`
    applies: Callable[[Scene, Surroundings], bool]
    key: Control = Control.CROUCH
    interrupts: bool = False  # it is about an attack, which will not wait for another lesson to be read
    is_vital: bool = False  # it is shown even while the boss or the ship needs all of the player's attention


def _near(surface: Surface, reach: float) -> Callable[[Scene, Surroundings], bool]:
    return lambda scene, surroundings: bool(surroundings.near(scene, surface, reach))


def _near_ice(thin: bool) -> Callable[[Scene, Surroundings], bool]:
    def applies(scene: Scene, surroundings: Surroundings) -> bool:
        places = surroundings.near(scene, Surface.ICE, 11.0)
        return any((scene.planet.pieces["toughness"][place.piece] > 0.0) == thin for place in places)

    return applies


def _near_loose_square(scene: Scene, _surroundings: Surroundings) -> bool:
    loose, goes = scene.planet.pieces["loose"] != 0, scene.planet.collision.states["goes"]
    middles = scene.planet.pieces["centre"][loose & (goes > scene.planet_tick)]
    return bool((lengths(middles - scene.viewpoint.position) < 16.0).any())


def _near_break(kind: PieceKind, seconds: float, reach: float, is_light: bool) -> Callable[[Scene, Surroundings], bool]:
    """Of a piece that goes within `seconds`, and not merely with its plate. Shots break one that is light."""

    def applies(scene: Scene, _surroundings: Surroundings) -> bool:
        goes, now = scene.planet.collision.states["goes"], scene.planet_tick
        due = np.flatnonzero((now < goes) & (goes < now + ticks(seconds)))
        pieces = scene.planet.pieces[due]
        fits = (
            (pieces["kind"] == kind) & ((pieces["toughness"] > 0.0) == is_light) & (goes[due] < goes[pieces["support"]])
        )
        if kind == PieceKind.PROP and not is_light:
            fits &= pieces["quake"] > 0
        return bool((lengths(pieces["centre"][fits] - scene.viewpoint.position) < reach).any())

    return applies


def _before_flood(scene: Scene, surroundings: Surroundings) -> bool:
    is_warning = flood_warning(scene.tuning.surfaces.tide, scene.planet_tick) > 0.0
    return is_warning and bool(surroundings.near(scene, Surface.TEA, 30.0))


def _carries_fuel(scene: Scene, _surroundings: Surroundings) -> bool:
    expedition = scene.expedition
    return bool(expedition and expedition.cargo and expedition.fuel and expedition.fuel.shortfall)


def _has_upgrade(perk: str) -> Callable[[Scene, Surroundings], bool]:
    def applies(scene: Scene, _surroundings: Surroundings) -> bool:
        player, expedition = scene.players.get(scene.slot), scene.expedition
        return bool(player and expedition and perks_of(player.upgrades, expedition.rules.catalogue).get(perk))

    return applies


def _has_new_slots(scene: Scene, _surroundings: Surroundings) -> bool:
    if (expedition := scene.expedition) is None:
        return False
    inventory = expedition.inventory_update.inventory
    return inventory.slots > max(len(inventory.equipped), expedition.rules.catalogue.equipped) and bool(inventory.tiers)


def _holds_a_launcher(scene: Scene, _surroundings: Surroundings) -> bool:
    blast = weapon_of(scene.tuning, scene.hud.weapon).bullet.blast
    return blast.shove > 0.0 and blast.own_share > 0.0 and blast.underfoot > 0.0


def _sees_elite(suit: Suit) -> Callable[[Scene, Surroundings], bool]:
    return lambda scene, _: any(one.suit == suit and one.slot in scene.hud.names_in_sight for one in wearers_in(scene))


def _has_mates(scene: Scene, _surroundings: Surroundings) -> bool:
    me = scene.players.get(scene.slot)
    return me is not None and any(other.team == me.team and other is not me for other in scene.players.values())


def _is_hunted(scene: Scene, _surroundings: Surroundings) -> bool:
    return scene.expedition is not None and scene.slot in scene.expedition.waves


def _in_guarded_zone(scene: Scene, _surroundings: Surroundings) -> bool:
    return scene.hud.zone is not None and bool(scene.zones["guards"][scene.hud.zone])


def _crown_is_out(scene: Scene, _surroundings: Surroundings) -> bool:
    return scene.expedition is not None and CrownPhase.LEAPING <= scene.expedition.crown.phase <= CrownPhase.CARRIED


def _enemy_is_wanted(scene: Scene, _surroundings: Surroundings) -> bool:
    wanted, me = scene.expedition.wanted if scene.expedition else None, scene.players.get(scene.slot)
    return me is not None and wanted is not None and scene.players.get(wanted, me).team != me.team


def _under_birds(scene: Scene, _surroundings: Surroundings) -> bool:
    divers = scene.birds["position"][scene.birds["flight"] == BirdFlight.WARNING.value]
    return bool((lengths(divers - scene.viewpoint.position) < 25.0).any())


def _near_boss(stance: Stance) -> Callable[[Scene, Surroundings], bool]:
    def applies(scene: Scene, _surroundings: Surroundings) -> bool:
        boss = scene.boss
        return (
            boss is not None
            and boss.stance == stance
            and math.dist(boss.centre, scene.viewpoint.position) < _BOSS_REACH
        )

    return applies


def _is_busy(scene: Scene) -> bool:
    """With the boss, or with getting to the ship."""
    boss, expedition = scene.boss, scene.expedition
    if boss and is_solid(boss.stance) and math.dist(boss.centre, scene.viewpoint.position) < _BOSS_REACH:
        return True
    return expedition is not None and expedition.phase >= RoundPhase.ESCAPE


def _can_wait(lesson: Lesson, scene: Scene) -> bool:
    return not (lesson.interrupts or lesson.is_vital) and _is_busy(scene)


# By the name under which the settings remember them, the most urgent first.
LESSONS = {
    "shock_wave": Lesson(
        "A rook lands with a shock wave. Jump it with {key}, or swing over",
        lambda scene, _: any(leap.wave.reach for leap in leapers_near(scene, 24.0)),
        Control.JUMP,
        interrupts=True,
    ),
    "pounce": Lesson(
        "A grinner pins whoever it lands on. Change direction as it leaps",
        lambda scene, _: any(leap.pin.reach for leap in leapers_near(scene, 24.0)),
        interrupts=True,
    ),
    "revive": Lesson(
        "A cross marks a downed mate. Stand by them, and they get up with their cargo",
        lambda scene, _: bool(mates_of(scene, downed=True)),
        is_vital=True,
    ),
    "boss_charge": Lesson(
        "The Eight Ball rolls along its red line. Shots turn it, and a tall prop stuns it",
        _near_boss(Stance.AIMING),
        is_vital=True,
    ),
    "boss_pot": Lesson(
        "Hit the Eight Ball's left, and it rolls right. The last shot takes the prize",
        _near_boss(Stance.LOOSE),
        is_vital=True,
    ),
    "lava": Lesson("Lava burns. Jump it, or swing across", _near(Surface.LAVA, 15.0), is_vital=True),
    "loose_squares": Lesson(
        "Red squares drop out once they are trodden on. Keep running", _near_loose_square, is_vital=True
    ),
    "clubs": Lesson("An elite of clubs shoves. Step out of the lane that it marks", _sees_elite(Suit.CLUBS)),
    "spades": Lesson("An elite of spades raises a dome. Attack from inside it, or wait", _sees_elite(Suit.SPADES)),
    "hearts": Lesson("An elite of hearts heals the others. Bring it down first", _sees_elite(Suit.HEARTS)),
    "diamonds": Lesson("An elite of diamonds bursts into crystals when it falls", _sees_elite(Suit.DIAMONDS)),
    "cracks": Lesson(
        "Ground inside glowing cracks will fall. If you fall too, fire the cable at the cliff with {key}",
        _near_break(PieceKind.PLATE, 14.0, 25.0, is_light=False),
        Control.CABLE,
        is_vital=True,
    ),
    "topple": Lesson(
        "A red ghost shows where a tall prop will topple", _near_break(PieceKind.PROP, 3.0, 30.0, is_light=False)
    ),
    "wave": Lesson("A horn and a red flare announce a wave that hunts you. Beat it, and you can rest", _is_hunted),
    "guards": Lesson("A zone cannot be taken while a creature stands in its ring", _in_guarded_zone),
    "own_zone": Lesson(
        "Your zone grows rich crystals, and raises your rate at the bank",
        lambda scene, _: scene.expedition is not None and zones_owned(scene) > 0,
    ),
    "crown": Lesson("The crown pays only aboard, and more the longer you wear it. Death drops it", _crown_is_out),
    "wanted": Lesson("Felling a rival pays points. The wanted leader pays most, and is on the map", _enemy_is_wanted),
    "birds": Lesson("Hit the red birds before they dive, or swerve late. The eight ball pays most", _under_birds),
    "tide": Lesson("When the kettle sings, the tide rises. Get onto a saucer or a cake", _before_flood),
    "tea": Lesson(
        "Tea slows and scalds. Keep to the sugar, or swing with {key}", _near(Surface.TEA, 12.0), Control.CABLE
    ),
    "pocket": Lesson("Jump into a pocket to come out on the far side of the moon", _near(Surface.POCKET, 18.0)),
    "cushion": Lesson("Cushions bounce you. Hold {key} at a sprint to roll off them", _near(Surface.CUSHION, 8.0)),
    "lake": Lesson("Lake ice breaks under fire, and there is nothing beneath", _near_ice(thin=True)),
    "chute": Lesson("Run onto the ice and hold {key} to slide, faster than any sprint", _near_ice(thin=False)),
    "geyser": Lesson("An erupting geyser throws you. Sprint across it to fly far", _near(Surface.VENT, 13.0)),
    "springcap": Lesson("Mushroom caps throw you up. Hold {key} to stay on one", _near(Surface.SPRING, 9.0)),
    "quota": Lesson("Cargo that anyone banks is fuel. Miss the quota, and the expedition is lost", _carries_fuel),
    "dash": Lesson("Jump, and press {key} in the air to dash", _has_upgrade("dash_speed")),
    "glide": Lesson("Hold {key} as you fall to open your parasol", _has_upgrade("glide_drag"), Control.JUMP),
    "slots": Lesson("Each planet gives your build more slots. Take a zone to fill one", _has_new_slots),
    "croquet": Lesson(
        "The ball laps the planet and comes back down its chalk line, harder. Lead enemies onto the line",
        lambda scene, _: weapon_of(scene.tuning, scene.hud.weapon).bullet.orbit.lane > 0.0,
    ),
    "blast_jump": Lesson("Blasts throw enemies over edges. Fire at your own feet for a high jump", _holds_a_launcher),
    "cover": Lesson(
        "Light cover cracks under fire, and then crumbles", _near_break(PieceKind.PROP, 1.5, 25.0, is_light=True)
    ),
    "ping": Lesson(
        "Press {key} to ping a place, an enemy or loot for your team. Bots go there", _has_mates, Control.PING
    ),
    "ghost": Lesson(
        "Your link lags. The blue ghost is where the server has you, and {key} hides it",
        lambda scene, _: scene.ghost_opacity > 0.9 and scene.net.ping_ms > 60.0,
        Control.TOGGLE_GHOST,
    ),
}


class Lessons:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._surroundings, self._throttle = settings, Surroundings(), Throttle(4)
        self._name: str | None = None
        self._seconds_shown, self._rest_until = 0.0, -math.inf

    def follow(self, notices: Notices, scene: Scene, labels: Labels, now: float, elapsed: float) -> None:
        """Call it only while the player is on foot. Once begun, only an attack's lesson takes another's place."""
        learnt = self._settings.current.hints_obeyed
        if self._name and _can_wait(LESSONS[self._name], scene):
            self.put_aside()
        if not (self._name and LESSONS[self._name].interrupts) and self._throttle.is_due(now):
            is_free = not self._name and now >= self._rest_until
            unread = (name for name in LESSONS if name not in learnt and (LESSONS[name].interrupts or is_free))
            timely = (name for name in unread if not _can_wait(LESSONS[name], scene))
            if due := next((name for name in timely if LESSONS[name].applies(scene, self._surroundings)), None):
                self._name, self._seconds_shown = due, 0.0
        if self._name is None:
            return
        lesson = LESSONS[self._name]
        rank = Rank.ATTACK_LESSON if lesson.interrupts else Rank.LESSON
        if notices.hold(Notice(rank, lesson.text.format(key=labels[lesson.key]))):
            self._seconds_shown += elapsed
        elif not self._seconds_shown and not lesson.applies(scene, self._surroundings):
            self._name = None  # its moment passed while it waited
        if self._seconds_shown >= READING_SECONDS:
            self._settings.change(hints_obeyed=[*learnt, self._name])
            self._name, self._seconds_shown, self._rest_until = None, 0.0, now + _REST_SECONDS

    def put_aside(self) -> None:
        """The lesson comes again when it next matters."""
        self._name, self._seconds_shown = None, 0.0
