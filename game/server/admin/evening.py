"""The host's commands that run an evening: the lobby, the rules, the sides and the standings."""

import re

from game.core.columns import in_columns
from game.core.errors import Failure
from game.core.reading.words import matching
from game.core.text import MAX_CHAT, clean
from game.server.admin.people import client_called, nobody_called
from game.server.admin.table import Command, Refused
from game.server.app.cli import PASSWORDS
from game.server.lobby.rulebook import KEYS, When
from game.server.session import ServerState, Session
from game.sim.rules.teams import Sides, suit_of
from game.sim.rules.zone_state import NO_TEAM

UNDER_WAY = "A new round is about to begin. Try again when it has."

_ANY_SIDE = "any"
_LONGEST_KEY = 3  # words, as in `max rewind ms`


def split_setting(text: str) -> tuple[str, str]:
    """The key and the value, as typed, of `mode teams`, `mode = teams` or `max players: 8`."""
    words = list(re.finditer(r"[^\s=:]+", text))[:_LONGEST_KEY]
    ends = [word.end() for word in reversed(words) if matching(text[: word.end()], KEYS)]
    end = ends[0] if ends else words[0].end() if words else 0
    return clean(text[:end], MAX_CHAT), re.sub(r"^\s*[=:]?", "", text[end:]).strip()


class EveningCommands:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.table = [
            Command("start", "leave the lobby, or stop waiting for those who are loading", self._start),
            Command("lobby", "cut the expedition short, and bring everyone to the lobby", self._lobby),
            Command("rules", "what `set` can change, and when a change takes effect", self._rules),
            Command("set KEY VALUE", "change a key of the config; `rules` lists them", self._set, is_raw=True),
            Command("team WHO SIDE", "put a player on a side: a suit, its number, or `any`", self._team),
            Command("standings reset", "the standings for the evening; `reset` begins them anew", self._standings),
        ]

    def _start(self, _: str) -> list[str]:
        session = self._session
        if session.state is ServerState.WAITING:
            session.loading_wait.give_up()
            return ["The round begins. Those who are still loading will land late."]
        if session.loading:
            raise Refused("A new round is about to begin already.")
        if session.state is ServerState.ROUND_OVER and session.roster.round.is_last:
            session.travel_on(skip_lobby=True)
        elif session.lobby is None:
            raise Refused("The game is under way. `restart` begins it anew, and `lobby` brings everyone to the lobby.")
        elif session.lobby.is_started:
            raise Refused("The countdown has begun already.")
        else:
            session.lobby.is_started = True
        session.pause_state.set_by_host(False)
        session.chat.announce("The host is starting the expedition")
        return []

    def _lobby(self, _: str) -> list[str]:
        session = self._session
        if not session.settings.has_lobby:
            raise Refused("The practice range has no lobby.")
        if session.loading:
            raise Refused(UNDER_WAY)
        if session.lobby:
            raise Refused("The lobby is open already. `start` leaves it.")
        session.call_to_lobby()
        session.chat.announce("The host has called everyone to the lobby")
        return []

    def _rules(self, _: str) -> list[str]:
        session, rows = self._session, [("Key", "Value", "A change takes effect")]
        for rule in session.rulebook.message(session.settings_in_force).rules:
            value = {"true": "(hidden)", "false": "(none)"}[rule.value] if rule.key in PASSWORDS else rule.value
            rows.append((rule.key, value + " (not yet)" * bool(rule.due), KEYS[rule.key].when.value))
        return in_columns(rows)

    def _set(self, text: str) -> list[str]:
        session, (typed_key, typed) = self._session, split_setting(text)
        try:
            key = session.rulebook.key_called(typed_key)
            if not typed:
                raise Refused(f"Write `set {key} VALUE`." + ' To have none, write "".' * (key in PASSWORDS))
            session.change_rule(key, typed)
        except Failure as failure:
            raise Refused(f"{failure} Nothing was changed.") from None
        when, value = KEYS[key].when, session.rulebook.rule(key, None).value
        if key in PASSWORDS:
            change = f"The host has {'changed' if value == 'true' else 'removed'} the {key.replace('_', ' ')}"
            session.chat.announce(change)
            return [f"`{key}` is {'set' if value == 'true' else 'removed'}, at once. Those who are here stay."]
        due = "for this expedition" if when is not When.AT_ONCE and session.state is ServerState.LOBBY else when.value
        if session.loading and when is not When.AT_ONCE:
            due += " after the one that is loading" * (when is When.NEXT_PLANET or session.is_loading_expedition)
        session.chat.announce(f"The host has set {key.replace('_', ' ')} to {value}, {due}")
        return []

    def _team(self, text: str) -> list[str]:
        session, roster, (who, _, side) = self._session, self._session.roster, text.rpartition(" ")
        if not who:
            raise Refused("Write `team WHO SIDE`, such as `team Alice hearts`.")
        if (client := client_called(session, who)) is None:
            raise nobody_called(session, who)
        if (seat := client.seat) is None:
            raise Refused(f"{client.name} is watching, and so has no side.")
        games = [settings for settings in (roster.settings, session.settings) if settings.mode is Sides.TEAMS]
        if not games:
            raise Refused("Only a game of teams has sides. Write `set mode teams` first.")
        team = _team_called(side, max(settings.teams for settings in games))
        seat.chosen_team, seat.is_placed = team, team != NO_TEAM
        has_moved = roster.obey_choice(client)
        if team == NO_TEAM:
            return [f"{client.name} may choose a side again."]
        due = "" if has_moved else ", from the next expedition"
        session.chat.announce(f"The host has put {client.name} in {suit_of(team)}{due}")
        return []

    def _standings(self, word: str) -> list[str]:
        session = self._session
        if not word:
            return session.ledger.standings.lines(session.seats)
        session.reset_standings()
        session.chat.announce("The host has begun the evening's standings anew")
        return []


def _team_called(side: str, teams: int) -> int:
    suits = {suit_of(team): team for team in range(1, teams + 1)}
    names = suits | {suit[:-1]: team for suit, team in suits.items()} | {str(team): team for team in suits.values()}
    names |= {"♠♥♦♣"[team - 1]: team for team in suits.values()} | {_ANY_SIDE: NO_TEAM}
    if (name := matching(side, names)) is None:
        raise Refused(f"`{side}` is no side here. Write {', '.join(suits)}, a number from 1 to {teams}, or `any`.")
    return names[name]
