"""The one number by which everything hostile on a planet is scaled."""

from game.sim.world import World


def danger_of(world: World) -> float:
    """1 for a lone player on the first planet on normal. It follows the size of the sides as players come and go."""
    if world.expedition is None:
        return 1.0
    rules, teams = world.expedition.rules, teams_of_players(world)
    return rules.planet_danger * rules.danger.crew_factor(len(teams) / max(len(set(teams)), 1))


def teams_of_players(world: World) -> list[int]:
    """One for each player in the round, whether alive, dead or aboard."""
    teams: list[int] = world.characters["team"][list(world.scores)].tolist()
    return teams
