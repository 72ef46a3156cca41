"""Converts the crown and the leader's bounty to what a replay stores, and back."""

from msgspec import msgpack
from msgspec.structs import replace

from game.protocol.prizes import Prizes
from game.replay.config_codec import unpack_config
from game.replay.contents import StoredPrizes
from game.sim.limits import MAX_SEATS
from game.sim.prizes.state import Crown, CrownPhase
from game.tuning.expedition import Rules


def unpack_rules(data: bytes, current: Rules) -> Rules:
    """A recording from before upgrades paired, or zones raised the rate at the bank, must not show that they do."""
    rules, stored = unpack_config(data, current), msgpack.decode(data)
    match stored:
        case {"catalogue": dict(catalogue)} if "pairs" not in catalogue:
            rules = replace(rules, catalogue=replace(rules.catalogue, pairs={}))
    match stored:
        case {"expedition": {"zones": _}}:
            return rules
    return replace(rules, expedition=replace(rules.expedition, zones=replace(rules.expedition.zones, rate=0.0)))


def stored_prizes(prizes: Prizes, tick: int) -> StoredPrizes:
    """`tick` counts from the start of the segment."""
    crown = prizes.crown
    return StoredPrizes(
        tick, crown.phase.name.lower(), crown.place, crown.origin, crown.since, crown.lands, crown.carrier, crown.worth,
        crown.fuel, prizes.wanted,
    )  # fmt: skip


def prizes_from(stored: StoredPrizes) -> Prizes:
    phase = CrownPhase.__members__.get(stored.phase.upper(), CrownPhase.ABSENT)
    carrier, wanted = (None if slot is None or slot >= MAX_SEATS else slot for slot in (stored.carrier, stored.wanted))
    crown = Crown(phase, stored.place, stored.origin, stored.since, stored.lands, carrier, stored.worth, stored.fuel)
    return Prizes(crown, wanted)
