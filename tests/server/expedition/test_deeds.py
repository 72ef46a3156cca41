"""Outfits, deeds and awards, from the server to the players, the results file and a recording."""

from collections import Counter
from contextlib import closing
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from game.core.vec import Z_AXIS
from game.protocol.cast import Award, Deeds, Dress, Outfit
from game.protocol.expedition import Results
from game.server.expedition.awards import awards_for
from game.server.expedition.deeds import deeds_of
from game.server.players.seats import PlayerRoundState, Seat
from game.server.recording.file import Destination
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from game.sim.boss.sample import EIGHT
from game.sim.events import EventFlag, EventKind, announce
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS, TICK_RATE
from game.sim.net_state import MoveMode
from game.sim.prizes.state import Crown, CrownPhase, Reason
from game.sim.rules.scoring import pay, score_events
from game.sim.rules.teams import Sides
from game.sim.step import step
from game.tuning.cast.deeds import DEEDS
from tests.support.callers import QUICK, Party, one_planet  # noqa: F401
from tests.support.programs import ROOT
from tests.support.recordings import Audience

pytestmark = pytest.mark.usefixtures("one_planet")


def happen(match, *events):
    """After the next step, so that the game's own rules do not act on them."""

    def stepping(world):
        step(world)
        for kind, fields in events:
            announce(world.events, kind, Z_AXIS * 90.0, **fields)

    with patch("game.server.server.step", stepping):
        match.step()
    match.run(0.2)


def gained(*callers):
    return sum((Counter(deeds.gained) for caller in callers for deeds in caller.all(Deeds)), Counter())


def test_an_outfit_reaches_players_spectators_and_the_recording_and_so_does_a_change(tmp_path):
    recorder = Recorder(QUICK, Destination(tmp_path / "game", 10**9))
    match = Party(services=ServerServices(recorder=recorder), rules=QUICK)
    ann = match.join("Ann", fps=20, settle=0.5, outfit=Outfit("dodo", "cake"))
    bea, eye = match.call("Bea"), match.call("Eye", spectate=True)
    bea.send(Dress(Outfit("jabberwock", "\x1b[2J")), wait=0.4)
    assert [player.outfit for player in eye.standings.values()] == [Outfit("dodo", "cake"), Outfit("alice", "none")]
    ann.client.outfit = Outfit("queen")
    match.run(0.5)
    assert {seen[ann.slot].outfit for seen in (bea.standings, eye.standings, ann.scene.players)} == {Outfit("queen")}
    recorder.close()
    audience = Audience(tmp_path / "game")
    with closing(audience.replay_player):
        worn = [audience.at(moment).players[ann.slot].outfit for moment in (40, 10**6)]
    assert worn == [Outfit("dodo", "cake"), Outfit("queen")]


def test_the_rivals_of_an_old_recording_look_like_their_names():
    audience = Audience(ROOT / "tests" / "releases" / "0.1.0" / "version_1.wfreplay")
    with closing(audience.replay_player):
        worn = {player.name: player.outfit.character for player in audience.at(30).players.values()}
    assert (worn["Dormouse"], worn["March Hare"]) == ("dormouse", "march_hare")


def test_deeds_are_told_once_and_only_to_their_doer_and_win_awards():
    stored = []
    rules = replace(QUICK, expedition=replace(QUICK.expedition, planets=1))
    match = Party(services=ServerServices(store_results=stored.append), rules=rules, mode=Sides.TEAMS)
    match.clear_crystals()
    ann, bea, mate = map(match.call, ("Ann", "Bea", "Mate"))
    bird = EventKind.BIRD_KILL, {"actor": ann.slot}
    happen(
        match,
        *[bird] * 4,
        (EventKind.KILL, {"actor": ann.slot, "target": MAX_SEATS, "distance": 61.2}),
        (EventKind.KILL, {"actor": ann.slot, "target": MAX_SEATS + 1, "distance": 99, "flags": EventFlag.SHOVED}),
        (EventKind.BANK, {"actor": ann.slot, "cargo": 90}),
        (EventKind.BANK, {"actor": ann.slot, "cargo": 70}),
        (EventKind.BOSS_KILL, {"actor": ann.slot, "part": EIGHT}),
    )
    assert gained(ann) == {"birds": 4, "creatures": 2, "longest_shot": 61, "deposit": 90, "potted": 1}
    ann.leave()
    back = match.call("Ann", ann.identity)
    happen(match, bird, bird)
    assert (back.last(Deeds).planet, gained(ann, back)["birds"]) == ({"birds": 6}, 6)

    match.world.scores[back.slot].score = 10
    match.skip_to(RoundPhase.OVER)
    eye = match.call("Eye", spectate=True)
    match.run(2.5)
    assert (gained(back)["won"], gained(mate), gained(bea), gained(eye)) == (1, {"potted": 1, "won": 1}, {}, {})
    team = back.character.team
    awards = [
        Award("Long Arm", "Ann", team, "felled from 61 m"),
        Award("Billiard Sharp", "Ann", team, "felled 6 birds"),
    ]
    assert eye.last(Results).awards == awards
    rows = [(row["award"], row["deed"], row["amount"], row["id"]) for row in stored[0]["awards"]]
    identity = stored[0]["players"][0]["id"]
    assert rows == [("Long Arm", "longest_shot", 61, identity), ("Billiard Sharp", "birds", 6, identity)]


def test_a_swing_is_measured_in_metres():
    match = Party(rules=QUICK)
    ann = match.call()

    def swinging(world):
        step(world)
        ann.character.mode, ann.character.velocity[:] = MoveMode.SWING, (0, 9, 12)

    with patch("game.server.server.step", swinging):
        match.run(2.0)
    (seat,) = match.server.seats
    assert deeds_of(seat.round_state)["swung"] == 30


@pytest.mark.parametrize("deed", ["score", "swung", "crowned", "revives"])
def test_a_deed_is_told_at_once_so_that_quitting_loses_none(deed):
    match = Party(rules=QUICK)
    ann = match.call()
    (seat,), world = match.server.seats, match.world
    if deed == "crowned":
        world.expedition.crown = Crown(CrownPhase.CARRIED, carrier=ann.slot)

    def acting(world):
        step(world)
        if deed == "swung":
            ann.character.mode, ann.character.velocity[:] = MoveMode.SWING, (0, 9, 12)
        elif deed == "crowned":
            seat.round_state.stats.crowned_ticks += TICK_RATE
        elif deed == "score":
            pay(world, ann.slot, Reason.HOLDING, 1)
        else:
            announce(world.events, EventKind.REVIVE, Z_AXIS * 90.0, actor=ann.slot)
            score_events(world)

    for _ in range(3):  # within a second and a half, in which each seat's own turn comes at most once
        with patch("game.server.server.step", acting):
            match.run_until(lambda: deeds_of(seat.round_state)[deed] > gained(ann)[deed], 0.5)
        done = deeds_of(seat.round_state)[deed]
        match.run_until(lambda done=done: gained(ann)[deed] >= done, 0.45 if deed == "crowned" else 0.1)


def test_awards_are_spread_and_people_come_first_but_each_is_deserved():
    def seat(name, **deeds):
        state = PlayerRoundState(deeds=Counter({key: times * DEEDS[key].notable for key, times in deeds.items()}))
        return Seat(0, name, 1, identity=None if name == "Bot" else b"key", round_state=state)

    star, bot = seat("Star", birds=9, swung=8, creatures=7, deposit=6), seat("Bot", birds=8, longest_shot=20)
    awards = awards_for([star, bot, seat("Newcomer", birds=1, deaths=1), seat("Idler")])
    won = [(award.seat.name, award.deed) for award in awards]
    assert won == [("Star", "birds"), ("Newcomer", "deaths"), ("Bot", "longest_shot"), ("Star", "swung")]
    assert awards_for([]) == awards_for([seat("Idler")]) == []
