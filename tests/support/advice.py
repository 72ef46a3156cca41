"""The objective line for one scene."""

from game.client.advice.advisor import Advisor
from game.client.expedition.objective import report_zones


def advice_for(scene, advisor=None):
    """Without an `advisor`, nothing is remembered of earlier scenes."""
    return (advisor or Advisor()).advise(scene, report_zones(scene))
