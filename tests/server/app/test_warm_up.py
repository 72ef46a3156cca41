from game.server import server
from game.server.ai_interface import NullAi
from game.server.app.warm_up import warm_up
from game.server.replication import snapshots
from game.server.settings import ServerSettings
from tests.support.scenes import TUNING
from tests.support.stepper import RULES


def test_a_snapshot_is_written_before_the_first_step_which_another_process_compiles(monkeypatch):
    calls = []
    for module, name in (snapshots, "write_snapshots"), (server, "step"):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, real=real, name=name: calls.append(name) or real(*given))
    warm_up(ServerSettings(practice=True), TUNING, RULES, NullAi())
    assert "write_snapshots" in calls[: calls.index("step")]
