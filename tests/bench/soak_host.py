"""The host of the soak, who changes the rules, moves players between sides and calls everyone to the lobby."""

from collections import Counter

from game.server.session import ServerState

GOOD = {
    "mode": ["ffa", "teams", "teams", "coop"],
    "teams": ["2", "3", "4"],
    "planets": ["1", "2", "3"],
    "difficulty": ["easy", "normal", "hard"],
    "skill": ["easy", "mixed", "hard"],
    "npcs": ["0", "0,5", "1"],
    "round_seconds": ["30", "35"],
    "omens": ["all", "none"],
    "biome": ["frost", "tea", "default"],
    "max_rewind_ms": ["250", "default"],
    "watching": ["all", "none", "default"],
    "password": ['""', '""', "mad hatter", "Zoë"],
    "name": ["Tea party", "李雷"],
}
BAD = ["mode duel", "teams 9", "round_seconds 1", "biome marsh", "omens doom", "port 1", "npcs \x1b[2J", 'name "']

_WHIMS = {"set": 12, "bad": 3, "team": 3, "standings": 1, "lobby": 0.25}
_WHIM_SECONDS = 6.0
_LONGEST_HOLD = 8.0  # of a lobby that this host has called


class Host:
    def __init__(self, match, dice, complain):
        self.deeds, self.is_done, self.cut_short_at = Counter(), False, 0.0
        self._match, self._dice, self._complain = match, dice, complain
        self._was_in_lobby, self._starts_at = False, None

    def act(self):
        """Call it once a second."""
        server, dice, now = self._match.server, self._dice, self._match.now
        in_lobby = server.session.state is ServerState.LOBBY
        self.deeds["lobbies"] += in_lobby and not self._was_in_lobby
        self._was_in_lobby = in_lobby
        if self._starts_at is not None and now >= self._starts_at:
            self._starts_at = None
            self._run("start")
        if self.is_done or dice.random() > 1 / _WHIM_SECONDS:
            return
        [whim], before = dice.choices(list(_WHIMS), list(_WHIMS.values())), server.settings
        if whim == "set":
            key = dice.choice(list(GOOD))
            self.deeds["rule_changes"] += 1
            if "Nothing was changed" in "".join(self._run(f"set {key} {dice.choice(GOOD[key])}")):
                self._complain(f"a good value of `{key}` was refused")
        elif whim == "bad":
            self.deeds["bad_values"] += 1
            if not self._run(f"set {dice.choice(BAD)}") or server.settings != before:
                self._complain("a bad value was taken")
        elif whim == "team" and (clients := list(server.roster.clients)):
            self._run(f"team #{dice.choice(clients).number} {dice.choice(['spades', '2', 'any'])}")
        elif whim == "lobby" and not self._run("lobby"):
            self.cut_short_at, self._starts_at = now, now + dice.uniform(0.0, _LONGEST_HOLD)
        else:
            self._run("standings")

    def _run(self, line):
        return self._match.server.commands.run(line, self._match.now)
