"""The player as `exhibit` runs it: keys locked, keeping the opening hours, and reporting its draws."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from latent_cinema.gallery.child import Message
from latent_cinema.gallery.lifeline import Lifeline

if TYPE_CHECKING:
    from latent_cinema.gallery.hours import Doorkeeper
    from latent_cinema.gallery.remote import Remote
    from latent_cinema.playback.player import Player

_REPORT_SECONDS = 0.2
_KEPT_THROUGH_A_CRASH = ("mode", "style", "dictionary", "muted", "blackout", "subtitles")


class Pulse:
    """What the heartbeat says. Progress is processor time while preparing, and draws while showing."""

    def __init__(self) -> None:
        self.phase = "starting"
        self.drawn: tuple[int, dict[str, Any]] = (0, {})

    def __call__(self) -> Message:
        progress, report = self.drawn
        if self.phase == "preparing":
            progress = int(time.process_time() - time.thread_time())  # less the heartbeat's own
        return {"phase": self.phase, "progress": progress, "report": report}


class Reporter:
    """An attendant. The report is made on the drawing thread, where the player's state holds still."""

    def __init__(self, pulse: Pulse, doorkeeper: "Doorkeeper", remotes: Sequence["Remote"]) -> None:
        self._pulse, self._doorkeeper, self._remotes = pulse, doorkeeper, remotes
        self._due = 0.0

    def __call__(self, player: "Player") -> None:
        if player.draws == self._pulse.drawn[0] or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _REPORT_SECONDS
        state, remote = player.state, next(iter(self._remotes), None)
        settings = player.work.piece.settings
        kept = {name: getattr(state, name) for name in _KEPT_THROUGH_A_CRASH}
        if settings.first_layout != "wall":  # there the screens that are found decide the layout
            kept["layout"] = state.layout
        report = player.report()
        faults = [remote and remote.problem]
        if report["camera"].startswith("lost"):
            faults.append(f"The camera is {report['camera']}.")
        if state.missing_screens:
            faults.append(f"No screen is at {', '.join(state.missing_screens)}.")
        if player.sound in ("failed", "lost") or not _plays_through(player):
            faults.append(f"The sound is not as the settings ask: {player.sound}.")
        report |= {
            "hours": self._doorkeeper.next_change,
            "hours_overridden": state.hours_overridden,
            "remote": "off" if remote is None else "not listening" if remote.problem else remote.place,
            "problems": [fault for fault in faults if fault],
            "resume": {
                "position": report["position"],
                "override_until": self._doorkeeper.override_until,
                "state": kept,
            },
        }
        self._pulse.drawn = player.draws, report


def _plays_through(player: "Player") -> bool:
    wanted = player.work.piece.settings.sound.output or ""
    return not player.work.soundtrack or wanted.casefold() in player.sound.casefold()


def show(lifeline: Lifeline) -> None:
    lifeline.heartbeat = pulse = Pulse()

    from latent_cinema.config.piece import piece_from
    from latent_cinema.gallery.awake import keep_awake
    from latent_cinema.gallery.hours import Doorkeeper
    from latent_cinema.gallery.remote import remote_control
    from latent_cinema.playback.player import Player
    from latent_cinema.playback.work import open_work
    from latent_cinema.windows.cover import come_to_the_front
    from latent_cinema.windows.play import play

    orders = lifeline.orders
    resume = orders["resume"]
    file, score_folder = (orders[name] and Path(orders[name]) for name in ("file", "score_folder"))
    piece = piece_from(orders["typed"], file, orders["changes"], score_folder)
    keep_awake()
    pulse.phase = "preparing"
    work = open_work(piece, replace="never")
    pulse.phase = "showing"
    with (
        Player(work, position=resume.get("position"), remember_levels=True) as player,
        remote_control(piece.settings) as remotes,
    ):
        doorkeeper = Doorkeeper(piece.settings.hours, resume.get("override_until"))
        state = player.state
        for name, value in resume.get("state", {}).items():
            setattr(state, name, value)
        state.dictionary = min(state.dictionary, len(work.score.sizes) - 1)  # `prepare` may have run since
        state.locked, state.hours_overridden = True, doorkeeper.override_until is not None
        doorkeeper(player)  # before there is any sound

        def keep_in_touch(player: Player) -> None:
            if lifeline.orders.pop("come_to_the_front", False):
                come_to_the_front()
            if player.state.quit:  # said at once, so that a fault while closing down cannot undo it
                lifeline.send(quit=True)
                lifeline.flush()

        play(player, attendants=[*remotes, doorkeeper, Reporter(pulse, doorkeeper, remotes), keep_in_touch])


if __name__ == "__main__":
    Lifeline().run(show)
