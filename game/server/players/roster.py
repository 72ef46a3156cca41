"""Assigns seats to new and returning players and to bots, and holds the current round."""

import random
from collections import Counter
from collections.abc import Callable

from game.core.text import unique_name
from game.protocol.messages import Hello, Welcome, encode
from game.protocol.party import SpectateRule
from game.server.lobby.sides import chosen_team, deal_sides
from game.server.players.clients import RemoteClient, RemoteClients
from game.server.players.seats import Seat, Seats, team_points
from game.server.replication.spectator_feed import SpectatorFeed
from game.server.round import Round
from game.server.settings import ServerSettings
from game.sim.limits import MAX_SPECTATORS
from game.sim.rules.teams import Sides, team_for
from game.sim.rules.zone_state import NO_TEAM
from netcode.transport.connection import Connection

FULL = "The server is full."
NO_ROOM_TO_WATCH = "The server is full: it has no room for another spectator."

_ENTRIES_PER_TICK = 2  # finding a spawn takes a while, and a new round needs one for everyone


class Roster:
    def __init__(
        self,
        round_: Round,
        settings: ServerSettings,
        welcome: Callable[[RemoteClient], Welcome],
        bot_name: Callable[[int], str],
    ) -> None:
        self.round, self.seats, self.clients = round_, Seats(settings.max_players), RemoteClients()
        self.bots = min(settings.bots, settings.max_players)  # they fill the seats up to so many players
        self.waiting: list[Seat] = []  # to spawn
        self.settings = settings  # the round's; in the lobby, those of the expedition to come
        self.in_lobby = False  # from its opening to the next round, while nobody is in `round`
        self._welcome, self._bot_name = welcome, bot_name
        self._dice = random.Random(settings.seed)
        self.seat_bots()
        self.let_in(len(self.waiting))

    def lack_of_room(self, spectator: bool) -> str | None:
        if spectator:
            return NO_ROOM_TO_WATCH if len(self.clients.spectators()) >= MAX_SPECTATORS else None
        return FULL if len(self.seats.humans) >= self.seats.capacity else None

    def admit(self, connection: Connection, hello: Hello, host: bool) -> RemoteClient:
        """Call it only if `lack_of_room` returned None."""
        if not hello.spectate:
            self._make_room(connection)
        taken = {client.name for client in self.clients} | {seat.name for seat in self.seats.bots}
        taken |= {seat.name for seat in self._scorers_away() if seat.identity != connection.peer_key}
        client = self.clients.add(connection, unique_name(hello.name, taken), host)
        client.unattended = hello.unattended
        client.dress(hello.outfit)
        if not hello.spectate:
            self._seat(client)
        self._greet(client)
        return client

    def dismiss(self, client: RemoteClient) -> None:
        """Call `seat_bots` afterwards, once it is clear that the client is not coming straight back."""
        del self.clients.by_connection[client.connection]
        if client.seat:
            self._unseat(client.seat)
        elif client.feed:
            self.round.close_spectator(client.feed)

    def switch(self, client: RemoteClient, now: float) -> str | None:
        """Switch a client between playing and spectating. Returns the reason if that is refused."""
        if problem := self.lack_of_room(spectator=client.seat is not None):
            return problem
        if client.seat and self.round.is_wounded(client.seat):
            return "You cannot leave a fight to watch. Try again when your shield recharges."
        if client.is_loading(self.in_lobby) or not client.role_switches.spend(now):
            return "You cannot switch just now. Try again in a few seconds."
        if client.feed is None:
            return self.move_to_spectators(client)
        self.round.close_spectator(client.feed)
        client.feed.hand_over()
        client.feed = None
        self._make_room(client.connection)
        self._seat(client)
        self.seat_bots()
        self._greet(client)
        return None

    def move_to_spectators(self, client: RemoteClient) -> str | None:
        """Give up a player's seat, and keep their score for their return. Returns the reason if there is no room."""
        if client.seat is None:
            return None
        if problem := self.lack_of_room(spectator=True):
            return problem
        self._unseat(client.seat)
        client.seat, client.idle_seconds = None, 0
        self.seat_bots()
        self._greet(client)
        return None

    def obey_choice(self, client: RemoteClient) -> bool:
        """Move a player to their `chosen_team`. Returns False if that has to wait for the next expedition.

        It does once they have scored in this one, since their points would change sides with them.
        """
        seat = client.seat
        assert seat
        team = chosen_team(seat, self.settings)
        if self.in_lobby:
            self.seat_bots()
        elif team and team != seat.team and not seat.total and not self.round.world.is_over:
            self._unseat(seat)
            seat.team = team
            if rivals := [bot for bot in self.seats.bots if bot.team == team]:
                self._unseat(min(rivals, key=lambda bot: bot.total))  # and another fills the place that is left
            self._seat(client)
            self.seat_bots()
            self._greet(client)
        return seat.team == team

    def note_ready(self, client: RemoteClient) -> None:
        client.ready = True
        if client.seat:
            self.waiting.append(client.seat)
            return
        assert client.feed is not None
        self.round.open_spectator(client.feed)
        former = self.seats.former.get(client.connection.peer_key)
        if former and former.round_state and self.settings.watching_rule is not SpectateRule.ALL:
            former.round_state.has_watched = True

    def let_in(self, most: int = _ENTRIES_PER_TICK) -> None:
        for seat in [seat for seat in self.waiting if self.round.admits(seat)][:most]:
            self.waiting.remove(seat)
            self.round.enter(seat)

    def seat_bots(self) -> None:
        """Add or remove bots, until there are as many as are wanted."""
        wanted = max(self.bots - len(self.seats.humans), 0)
        while len(self.seats.bots) > wanted:
            sizes = Counter(seat.team for seat in self.seats)
            self._unseat(max(reversed(self.seats.bots), key=lambda bot: sizes[bot.team]))
        while len(self.seats.bots) < wanted:
            slot = self.seats.free_slot()
            team = self._team_for(slot)
            self.waiting.append(self.seats.add(slot, self._name_bot(slot, team), team, None))
        if self.in_lobby:
            deal_sides(self.seats, self.settings)

    def open_lobby(self, settings: ServerSettings) -> None:
        self.round.close()
        self.in_lobby, self.settings, self.waiting = True, settings, []
        self.seats.travel(new_expedition=True)
        deal_sides(self.seats, settings)
        for client in self.clients:
            client.ready = False

    def travel(self, round_: Round, shuffle: bool) -> None:
        self.round.finish()
        has_new_terms = not round_.terms.plays_like(self.round.terms)
        self.round, self.waiting = round_, list(self.seats.bots)
        self.in_lobby, self.settings = False, round_.settings
        self.seats.travel(new_expedition=round_.planet_number == 1)
        if shuffle:
            self.shuffle_teams()
        if round_.planet_number == 1:
            deal_sides(self.seats, self.settings)
        if has_new_terms:
            self.welcome_again()
        announcement = round_.announcement()
        for client in self.clients:
            client.ready = False
            if client.feed:
                client.feed.send_message(announcement, announces=round_.number)
                self._open_if_delayed(client)
            else:
                client.connection.send_message(announcement)

    def welcome_again(self) -> None:
        """Tell everyone of a change to what a `Welcome` holds. It keeps its place in a spectator's delayed feed."""
        for client in self.clients:
            (client.feed or client.connection).send_message(encode(self._welcome(client)))

    def shuffle_teams(self) -> None:
        """Human players are dealt first, so that they spread evenly too. Nobody's choice of a side outlasts it."""
        for seat in self.seats.ever():
            seat.chosen_team, seat.is_placed = NO_TEAM, False
        humans = list(self.seats.humans.values())
        self._dice.shuffle(humans)
        for index, seat in enumerate([*humans, *self.seats.bots]):
            seat.team = index % self.settings.teams + 1

    def _make_room(self, connection: Connection) -> None:
        """Remove a bot. For a returning player, prefer one of their team, and then the one in their old slot.

        Otherwise it is from the team with the most bots, so that people spread evenly.
        """
        if self.seats.bots and len(self.seats) >= self.bots:
            former = self.seats.former.get(connection.peer_key)
            slot, team = (former.slot, self._team_of(former)) if former else (None, None)
            bots, counts = reversed(self.seats.bots), Counter(bot.team for bot in self.seats.bots)
            self._unseat(max(bots, key=lambda bot: (bot.team == team, bot.slot == slot, counts[bot.team])))

    def _seat(self, client: RemoteClient) -> None:
        former = self.seats.former.get(client.connection.peer_key)
        slot = self.seats.free_slot(former.slot if former else None)
        team = (former and self._team_of(former)) or self._team_for(slot)
        client.seat = self.seats.add(slot, client.name, team, client.connection)
        client.seat.unattended = client.unattended
        client.seat.outfit = client.outfit
        self.round.note_return(client.seat)

    def _team_of(self, former: Seat) -> int:
        """The team that a returning player has a right to, or NO_TEAM."""
        return former.team or chosen_team(former, self.settings) if self.settings.mode is Sides.TEAMS else NO_TEAM

    def _team_for(self, slot: int) -> int:
        mode = self.settings.mode
        points = team_points({seat: seat.total for seat in self.seats.ever()}) if mode is Sides.TEAMS else {}
        return team_for(mode, self.settings.teams, slot, [seat.team for seat in self.seats], points)

    def _scorers_away(self) -> list[Seat]:
        """They are still in the standings, so nobody else may take their names."""
        return [seat for seat in self.seats.former.values() if seat.total]

    def _name_bot(self, slot: int, team: int) -> str:
        """A bot that has scored is not brought back for another team, which would get its points."""
        in_teams = self.settings.mode is Sides.TEAMS
        taken = {seat.name for seat in self._scorers_away() if not seat.bot or (in_teams and seat.team != team)}
        taken |= {client.name for client in self.clients} | {seat.name for seat in self.seats}
        return unique_name(self._bot_name(slot), taken)

    def _unseat(self, seat: Seat) -> None:
        if seat in self.waiting:
            self.waiting.remove(seat)
        self.round.leave(seat)
        self.seats.remove(seat)

    def _greet(self, client: RemoteClient) -> None:
        client.ready = False
        client.send_now(self._welcome(client))
        if client.seat is None:
            client.feed = SpectatorFeed(client.connection, self.clients.delay_clock)
        if self.in_lobby:
            return
        client.connection.send_message(self.round.announcement())
        if client.feed:
            client.feed.loading = self.round.number if client.feed.is_delayed else None
            self._open_if_delayed(client)

    def _open_if_delayed(self, client: RemoteClient) -> None:
        """A delayed feed fills from now, and itself waits for the client to load."""
        if client.feed and client.feed.is_delayed:
            self.note_ready(client)
