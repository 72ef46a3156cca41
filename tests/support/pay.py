"""Rates in round numbers, for tests that check sums and must outlast a retuning."""

from msgspec.structs import replace

from game.tuning.expedition import Greed


def with_round_rates(rules):
    banking = replace(rules.expedition.banking, greed=[Greed(100, 1.25), Greed(200, 1.5), Greed(400, 2.0)])
    return replace(rules, expedition=replace(rules.expedition, banking=banking))
