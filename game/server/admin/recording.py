"""The host's command that starts and stops recording."""

from game.core.errors import Failure
from game.server.admin.table import Command, Refused
from game.server.players.chat import ChatRelay
from game.server.recording.recorder import Recorder


def record_command(recorder: Recorder | None, chat: ChatRelay) -> Command:
    def run(word: str) -> list[str]:
        if recorder is None:
            raise Refused("This server has nowhere to record to.")
        where = f" to {recorder.file.path}" if recorder.file else ""
        if word.lower() == "start" and recorder.stopped:
            try:
                path = recorder.start()
            except Failure as failure:
                raise Refused(str(failure)) from None
            chat.announce("The host is recording the game")
            return [f"Recording to {path}"]
        if word.lower() == "stop" and not recorder.stopped:
            saved = recorder.stop()
            chat.announce("The host has stopped recording")
            return [f"Saved {saved}" if saved else "Nothing was played since that file began, so it is not kept."]
        if recorder.stopped:
            return ["Nothing is being recorded. `record start` begins."]
        return [f"The game is being recorded{where}. `record stop` ends that."]

    return Command("record start|stop", "record replays, a file for each expedition", run)
