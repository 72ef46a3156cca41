"""The rules that a host may change while the server runs, and when each change takes effect."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

import msgspec

from game.core.errors import BadSettings
from game.core.reading.words import matching, suggestion
from game.core.text import MAX_NAME, clean
from game.planet.omens import OmenDeck, omen_names
from game.planet.planet import PlanetSpec
from game.protocol.lobby import Rule, RuleList
from game.protocol.party import SpectateRule
from game.server.app.checks import biome_called
from game.server.app.cli import PASSWORDS, ServerParser
from game.server.expedition.saves import Saves
from game.server.settings import ServerSettings
from game.server.terms import Terms
from game.sim.rules.teams import Sides
from game.tuning.danger import Difficulty
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning


class When(Enum):
    AT_ONCE = "at once"
    NEXT_PLANET = "from the next planet"
    NEXT_EXPEDITION = "from the next expedition"


class _Key(NamedTuple):
    field: str  # of ServerSettings
    when: When
    convert: Callable[[Any], object] = lambda value: value  # from the flag's value


KEYS = {
    "mode": _Key("mode", When.NEXT_EXPEDITION, Sides),
    "teams": _Key("teams", When.NEXT_EXPEDITION),
    "planets": _Key("planets", When.NEXT_EXPEDITION),
    "fresh": _Key("fresh", When.NEXT_EXPEDITION),
    "omens": _Key("omens", When.NEXT_EXPEDITION),
    "fixed_omens": _Key("omens", When.NEXT_EXPEDITION),
    "biome": _Key("biome", When.NEXT_EXPEDITION, biome_called),
    "seed": _Key("seed", When.NEXT_EXPEDITION, lambda seed: secrets.randbits(32) if seed is None else seed),
    "difficulty": _Key("difficulty", When.NEXT_PLANET, Difficulty),
    "skill": _Key("skill", When.NEXT_PLANET),
    "npcs": _Key("npcs", When.NEXT_PLANET),
    "round_seconds": _Key("round_seconds", When.NEXT_PLANET),
    "watching": _Key("watching", When.NEXT_PLANET, lambda rule: rule and SpectateRule(rule)),
    "max_rewind_ms": _Key("max_rewind_ms", When.NEXT_PLANET),
    "name": _Key("name", When.AT_ONCE, lambda name: clean(name or "", MAX_NAME) or ServerSettings.name),
    "password": _Key("password", When.AT_ONCE),
    "spectator_password": _Key("spectator_password", When.AT_ONCE),
    "spectating": _Key("spectating", When.AT_ONCE),
    "spectator_delay": _Key("spectator_delay", When.AT_ONCE),
    "idle_seconds": _Key("idle_seconds", When.AT_ONCE),
    "max_players": _Key("max_players", When.AT_ONCE),
    "bots": _Key("bots", When.AT_ONCE),
    "lobby": _Key("waits_for_host", When.AT_ONCE),
    "insight": _Key("insight", When.AT_ONCE),
}
_OMEN_KEYS = "omens", "fixed_omens"


def settings_in(values: dict[str, Any]) -> dict[str, Any]:
    """The fields of ServerSettings for these flags' values, apart from the omens, whose two keys make one field."""
    return {key.field: key.convert(values[name]) for name, key in KEYS.items() if name not in _OMEN_KEYS}


@dataclass(frozen=True)
class Supplies:
    """What a server that began without them needs for a change of its rules. Either may raise Failure."""

    open_saves: Callable[[], Saves] = Saves
    check_npcs: Callable[[], object] = lambda: None


class Rulebook:
    def __init__(
        self, settings: ServerSettings, tuning: Tuning, rules: Rules, saves: Saves, supplies: Supplies
    ) -> None:
        self.settings = settings  # as the host chose them last. A round keeps the Terms that it began with
        self._tuning, self._rules, self._supplies = tuning, rules, supplies
        self._saves = None if settings.fresh else saves  # those that last
        self._first_planet: set[str] = set()  # which of `seed` and `biome` the next expedition has yet to obey
        self._parser = ServerParser()

    def first_terms(self, saves: Saves) -> Terms:
        return self._terms(self.settings, saves)

    def key_called(self, typed: str) -> str:
        key = matching(typed, self._parser.settings)
        if key is None:
            raise BadSettings(f"There is no key `{typed}`. {suggestion(typed, KEYS)}")
        if key not in KEYS:
            remedy = "Use `record start`." if key == "record" else "Change it in the config, and start the server anew."
            raise BadSettings(f"`{key}` cannot change while the server runs. {remedy}")
        return key

    def change(self, key: str, typed: str, people: int) -> None:
        """It raises Failure, and then has changed nothing. `people` are those who have seats."""
        value, rule = self._parser.read_typed(key, typed), KEYS[key]
        value = self._deck_with(key, value) if key in _OMEN_KEYS else rule.convert(value)
        changes: dict[str, Any] = {rule.field: value}
        settings = replace(self.settings, **changes)
        if settings.max_players < people:
            raise BadSettings(f"`max_players` must be at least {people} while so many people are playing.")
        if key == "npcs" and value:
            self._supplies.check_npcs()
        if key == "fresh" and not value and self._saves is None:
            self._saves = self._supplies.open_saves()
        self._first_planet |= {key} & {"seed", "biome"}
        self.settings = settings

    def first_planet(self, otherwise: PlanetSpec) -> PlanetSpec:
        """Of the next expedition: `otherwise`, unless the host has named a seed or a biome since the last."""
        if "seed" in self._first_planet:
            otherwise = msgspec.structs.replace(self.settings.first_spec, seats=otherwise.seats)
        elif self._first_planet and self.settings.biome:
            otherwise = msgspec.structs.replace(otherwise, biome=self.settings.biome)
        return self.settings.omens.dealt(otherwise, 1)

    def upcoming_tuning(self) -> Tuning:
        return self._terms(self.settings, Saves()).tuning

    def for_next_planet(self, before: Terms) -> Terms:
        kept = {
            key.field: getattr(before.settings, key.field) for key in KEYS.values() if key.when is When.NEXT_EXPEDITION
        }
        return self._terms(replace(self.settings, **kept), before.saves)

    def for_next_expedition(self) -> Terms:
        """Under the party rule it has saves of its own, so that every match starts level."""
        self._first_planet.clear()
        return self._terms(self.settings, Saves() if self.settings.fresh or self._saves is None else self._saves)

    def rule(self, key: str, in_force: ServerSettings | None) -> Rule:
        """`in_force` is None in the lobby, where no change has to wait."""
        value, when = self._shown(key, self.settings), KEYS[key].when
        if in_force is None or when is When.AT_ONCE:
            return Rule(key, value)
        return Rule(key, value, when.value * (key in self._first_planet or value != self._shown(key, in_force)))

    def message(self, in_force: ServerSettings | None) -> RuleList:
        return RuleList([self.rule(key, in_force) for key in KEYS])

    def _terms(self, settings: ServerSettings, saves: Saves) -> Terms:
        tuning, rules = self._tuning, self._rules
        if settings.max_rewind_ms is not None:
            rewind = msgspec.structs.replace(tuning.rewind, max_age_seconds=settings.max_rewind_ms / 1000)
            tuning = msgspec.structs.replace(tuning, rewind=rewind)
        if settings.planets:
            expedition = msgspec.structs.replace(rules.expedition, planets=settings.planets)
            rules = msgspec.structs.replace(rules, expedition=expedition)
        return Terms(settings, tuning, rules, saves)

    def _deck_with(self, key: str, names: Any) -> OmenDeck:
        deck = self.settings.omens
        pool, fixed = ([omen.name for omen in omens] for omens in (deck.pool, deck.fixed))
        return OmenDeck.of(names if key == "omens" else pool, fixed if key == "omens" else names, self._tuning.weapons)

    def _shown(self, key: str, settings: ServerSettings) -> str:
        """As `set` takes it. Of a password it tells only whether there is one."""
        value = getattr(settings, KEYS[key].field)
        if key in _OMEN_KEYS:
            names = [omen.name for omen in (value.pool if key == "omens" else value.fixed)]
            return "all" if key == "omens" and names == omen_names() else ",".join(names) or "none"
        if value is None:
            defaults = {
                "round_seconds": self._tuning.match.round_seconds,
                "planets": self._rules.expedition.planets,
                "max_rewind_ms": self._tuning.rewind.max_age_seconds * 1000,
            }
            value = defaults.get(key, "default")
        if key in PASSWORDS or isinstance(value, bool):
            return "true" if value else "false"
        return f"{value:g}" if isinstance(value, float) else str(value.value if isinstance(value, Enum) else value)
