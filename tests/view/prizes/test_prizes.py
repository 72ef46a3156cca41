"""The crown, bounties and the reasons for points, as they are drawn, said and heard."""

import pytest

from game.sim.events import EventKind
from game.sim.limits import NOBODY, ticks
from game.sim.prizes.state import Crown, CrownPhase, PrizeNews, Reason
from game.view.audio.sound_defs import load_sound_defs
from game.view.prizes import sounds
from tests.view.effects.test_effects import Studio
from tests.view.hud.test_round_hud import Round


@pytest.fixture
def play(context, said):
    play = Round(context, said)
    for _ in range(3):  # the round's own news passes
        play.words()
    return play


def paid(reason, points, target=NOBODY, actor=0):
    return {"kind": EventKind.PAY, "actor": actor, "target": target, "part": reason, "cargo": points}


def test_points_come_with_their_reason(play):
    bank = {"kind": EventKind.BANK, "actor": 0, "cargo": 100}
    for text, events in {
        "Hatter is felled +50, and +150 for the leader": [paid(Reason.KILL, 50, 1), paid(Reason.LEADER, 150, 1)],
        "Hatter is felled again: too soon for points": [paid(Reason.SAME_VICTIM, 0, 1)],
        "You took zone B +40": [paid(Reason.CAPTURE, 40, 1), paid(Reason.CAPTURE, 40, 2, actor=1)],
        "80 cargo + 20 your zones": [paid(Reason.CARGO, 80), paid(Reason.ZONE_RATE, 20), bank],
    }.items():
        play.happen(*events)
        assert text in {" ".join(words.split()) for words in play.words()}


def test_an_owned_zone_shows_in_the_rate_and_its_pay_only_while_it_is_near(play):
    play.scene.zones["owner"][0] = 1
    rate = f"\u00d7{1 + play.expedition.rules.expedition.zones.rate:g}"
    assert {"Holding A", "With 1 zone", rate} <= play.words()
    play.scene.characters = play.characters((0, 70))
    assert {"Holding A", "With 1 zone"} & play.words() == {"With 1 zone"}


def test_the_hud_counts_the_crown_down_and_names_its_carrier_and_the_leader(play):
    expedition, place = play.expedition, play.at(0, 30)
    expedition.crown = Crown(
        CrownPhase.FALLING, place, place * 2.0, expedition.tick, expedition.tick + ticks(9), None, 250
    )
    assert {"The crown is falling", "Lands in 9 s", "250"} <= play.words()
    expedition.crown, expedition.wanted = Crown(CrownPhase.CARRIED, carrier=0, worth=310), 2
    play.happen({"kind": EventKind.PRIZE, "actor": 0, "target": NOBODY, "part": PrizeNews.CROWN_TAKEN})
    assert {"You wear the crown", "Take it aboard", "310", "the crown", "Wanted: Zoë"} <= play.words(1.0)


def test_the_crown_is_drawn_where_it_lies_or_on_its_carrier_under_a_beam(context):
    studio = Studio(context, seconds=10)
    studio.scene.characters = studio.characters((0, 0), (2, 2))
    studio.empty = studio.shoot(0.0)
    for crown, spot, height in (
        (Crown(CrownPhase.LYING, studio.at(-3, 3)), (-3, 3), 1.3),
        (Crown(CrownPhase.CARRIED, carrier=1), (2, 2), 1.95),
    ):
        studio.scene.expedition.crown = crown
        changed = studio.changes(0.0)
        assert changed[studio.pixel_of(studio.at(*spot, height))]
        assert changed[studio.pixel_of(studio.at(*spot, 4.0))]
    studio.scene.expedition.crown = Crown(CrownPhase.WON, carrier=1)
    assert not studio.changes(0.0).any()


def test_every_sound_has_a_definition():
    assert {*sounds.NEWS.values(), *sounds.PAYMENTS.values()} <= load_sound_defs().keys()
