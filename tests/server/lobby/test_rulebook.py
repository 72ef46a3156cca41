"""Rules that change while the server runs."""

import logging
from unittest.mock import Mock

import pytest

from game.core.errors import BadSettings, Failure
from game.protocol.access import Access, PasswordReply, Refusal
from game.protocol.lobby import Lobby, RuleList
from game.protocol.messages import NewRound, Welcome
from game.protocol.party import AdminCommand
from game.server.ai_interface import NullAi
from game.server.app.cli import ServerParser
from game.server.expedition.saves import Saves
from game.server.lobby.rulebook import KEYS, Supplies
from game.sim.expedition.inventory import Savings
from game.sim.limits import TICK
from game.sim.rules.teams import Sides
from game.tuning.danger import Difficulty
from netcode.security.identity import Identity
from tests.server.lobby.parties import Gathering

pytestmark = pytest.mark.usefixtures("one_planet")

FIXED = {"bind", "port", "data_dir", "tuning", "range", "record", "record_mb", "duration", "report"}


def rules_of(caller):
    return {rule.key: (rule.value, rule.due) for rule in caller.last(RuleList).rules}


def test_each_change_takes_effect_when_it_says():
    ai = Mock(wraps=NullAi())
    match = Gathering(has_lobby=False, controller=ai)
    ann = match.call("Ann")
    for line in "mode = Co-op", "planets 5", "Difficulty: HARD", "round seconds 90", "skill easy", "max-rewind-ms=200":
        assert match.command(f"set {line}") == []
    match.command("set name Team #1")
    match.command("set bots 3")
    assert [text.partition(", ")[2] for _, text in ann.lines[-8:]] == [
        *["from the next expedition"] * 2, *["from the next planet"] * 4, *["at once"] * 2,
    ]  # fmt: skip
    rules = rules_of(ann)
    assert (rules["name"], rules["mode"]) == (("Team #1", ""), ("coop", "from the next expedition"))
    assert (len(match.server.seats), match.server.round.stage.difficulty) == (3, Difficulty.NORMAL)

    match.command("next planet")
    round_, welcome = ann.last(NewRound), ann.last(Welcome)
    assert (round_.stage.difficulty, (round_.end_tick - round_.start_tick) * TICK) == (
        Difficulty.HARD,
        pytest.approx(90),
    )
    assert (welcome.tuning.rewind.max_age_seconds, match.world.tuning.rewind.max_age_seconds) == (0.2, 0.2)
    assert (welcome.mode, welcome.rules.expedition.planets) == (Sides.FREE_FOR_ALL, 2)
    ai.configure.assert_called_once_with(1.0, "easy")
    assert [key for key, (_, due) in rules_of(ann).items() if due] == ["mode", "planets"]

    match.command("restart")
    assert (ann.last(Welcome).mode, ann.last(Welcome).rules.expedition.planets) == (Sides.CO_OPERATIVE, 5)
    assert {seat.team for seat in match.server.seats} == {1}
    assert [(each["mode"], each["difficulty"]) for each in match.stored] == [("ffa", "normal"), ("ffa", "hard")]


def test_in_the_lobby_the_first_planet_follows_the_rules():
    match = Gathering()
    ann = match.board("Ann")
    for line in "seed 77", "biome Frost", 'fixed_omens ["darkness", "no shields"]', "bots 20":
        match.command(f"set {line}")
    spec = ann.last(Lobby).destination
    assert (spec.seed, spec.biome, spec.seats, len(spec.omens)) == (77, "frost", 20, 2)
    assert not any(due for _, due in rules_of(ann).values())
    match.start()
    assert ann.last(NewRound).spec == spec


def test_a_bad_value_gets_the_configs_words_and_changes_nothing(tmp_path):
    match, config = Gathering(), tmp_path / "server.toml"
    before = match.server.settings
    values = {"mode": "duel", "teams": "5", "round_seconds": "5", "npcs": "lots", "planets": "1.5", "fresh": "maybe"}
    for key, value in (values | {"max_players": "129", "password": "x" * 65, "spectator_delay": "-1"}).items():
        config.write_text(f"{key} = {value}")
        with pytest.raises(BadSettings) as refusal:
            ServerParser().resolve([f"--config={config}"])
        (answer,) = match.server.commands.run(f"set {key} {value}", 0.0)
        assert answer == f"{str(refusal.value).partition('`: ')[2]} Nothing was changed."
    answers = {
        "set biome marsh": "no biome",
        "set omens darkness, doom": "`doom`, which is no omen",
        'set omens ["darkness': "cannot be read",
        'set name "Tea': "cannot be read",
        "set dificulty hard": "Did you mean `difficulty`?",
        "set mode": "Write `set mode VALUE`",
        "set password": 'write ""',
        "set": "Write `set KEY VALUE`",
        "set =": "There is no key",
        "set port 1": "start the server anew",
        "set record x": "record start",
        "mode teams": "Write `set mode VALUE`",
    }
    for line, answer in answers.items():
        assert answer in match.server.commands.run(line, 0.0)[0], line
    assert match.server.settings == before


def test_every_key_of_the_config_is_settable_or_known_not_to_be_and_takes_its_own_value_back():
    assert set(ServerParser().settings) == set(KEYS) | FIXED
    match = Gathering()
    rulebook = match.server.session.rulebook
    before = rulebook.message(None)
    for rule in before.rules:
        match.server.session.change_rule(rule.key, '""' if "password" in rule.key else rule.value)
    assert rulebook.message(None) == before
    assert len(match.command("rules")) == 1 + len(KEYS)


def test_the_seats_shrink_at_once_but_never_below_those_who_play():
    match = Gathering(has_lobby=False, bots=6)
    match.call("Ann"), match.call("Bea")
    assert "at least 2" in match.command("set max_players 1")[0]
    match.command("set max_players 2")
    assert (len(match.server.seats), "full" in match.call("Cy").farewell) == (2, True)
    match.command("set max_players 40")
    assert (len(match.server.seats), match.call("Cy").snapshots > 0) == (6, True)


def test_a_new_password_holds_at_once_and_is_never_logged_or_sent(caplog):
    identity = Identity.generate()
    match = Gathering(has_lobby=False, host_key=identity.public)
    host, guest = match.call("Host", identity), match.call("Guest")
    lines = "set pasword mad  hatter", "sett password mad  hatter", "password=mad  hatter", "set Password = mad  hatter"
    with caplog.at_level(logging.INFO, "wonderfall"):
        host.send(*map(AdminCommand, (*lines, "rules")), wait=0.5)
    assert ("commands: set password" in caplog.text, rules_of(guest)["password"]) == (True, ("true", ""))
    assert "hatter" not in caplog.text + repr([guest.received, host.received, match.server.settings])
    assert (guest.farewell, guest.last(Welcome).switching) == (None, Access.PASSWORD)
    assert match.call("Stranger").farewell == Refusal.PASSWORD_NEEDED.value
    assert match.call("Friend", password="mad  hatter").snapshots
    match.command('set password ""')
    assert match.call("Stranger").snapshots


def test_proving_the_old_password_does_not_count_for_one_that_was_set_meanwhile(monkeypatch):
    match = Gathering(has_lobby=False, password="old")
    caller = match.dial("Slow", password="old")
    read, prover = caller.login._prover.read, caller.login._prover

    def read_late(answer, connection):
        if isinstance(answer, PasswordReply):
            match.server.commands.run("set password new", match.now)
        read(answer, connection)

    monkeypatch.setattr(prover, "read", read_late)
    match.run(1.0)
    assert caller.farewell == Refusal.WRONG_PASSWORD.value


def test_each_match_under_the_party_rule_starts_level_and_the_saves_are_left_alone():
    identity, saves = Identity.generate(), Saves()
    saves.store(identity.public, "Ann", Savings(500))
    open_saves = Mock(side_effect=[Failure("The disk is full."), saves])
    match = Gathering({"supplies": Supplies(open_saves)}, has_lobby=False, fresh=True)
    ann = match.call("Ann", identity)

    def crystals(after):
        match.command(after)
        return match.world.expedition.inventories[ann.slot].savings.crystals

    inventories = match.world.expedition.inventories
    inventories[ann.slot] = type(inventories[ann.slot]).of(Savings(70))
    assert [crystals("next planet"), crystals("next planet")] == [70, 0]
    assert match.command("set fresh off") == ["The disk is full. Nothing was changed."]
    assert [crystals("set fresh off"), crystals("next planet"), crystals("restart")] == [0, 0, 500]
    assert [crystals("set fresh on"), crystals("restart"), saves.savings(identity.public).crystals] == [500, 0, 500]
