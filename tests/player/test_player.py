"""The player with no window, on a clock that the test turns."""

from pathlib import Path

import pytest

from latent_cinema.config.piece import open_piece
from latent_cinema.config.values import Rect
from latent_cinema.playback.player import Player
from latent_cinema.playback.work import open_work
from latent_cinema.show.clock import Clock, SystemClock
from latent_cinema.show.commands import COMMANDS, RefusedError
from latent_cinema.show.keys import BINDINGS
from latent_cinema.show.scene import Mix, Picture
from support.clips import RATE, numbered_film, read_number
from support.commands import eventually


class Hand:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def show(player):
    """Wait for the frame that is due, present it, and give the number read from its pixels."""
    due = player.work.score.loop[player.transport.tick() % len(player.work.score.loop)]

    def has_come():
        player.advance()
        return items(player) and player.report()["frame"] == due

    eventually(has_come, f"frame {due}")
    player.presented()
    return read_number(next(item for item in items(player) if isinstance(item, Picture)).pixels)


def items(player):
    scene = player.scene((640, 360), {"centre": Rect(0, 0, 640, 360)})
    return [item for channel in scene.channels for item in channel.items]


def test_every_frame_comes_once_through_the_seam_with_its_own_weights(installation):
    hand = Hand()
    with Player(
        open_work(open_piece(installation("in_point: 1.5", "out_point: 2"))), clock=Clock(hand)
    ) as player:
        for tick in range(30):
            hand.seconds = tick / RATE
            assert show(player) == 36 + tick % 12
            mix = next(item for item in items(player) if isinstance(item, Mix))
            assert (mix.weights == player.work.score.weights[tick % 12, : len(mix.weights)]).all()
        assert (player.meter.shown, player.meter.dropped) == (30, 0)


def test_a_slow_machine_drops_exactly_the_frames_it_skips(installation):
    hand = Hand()
    with Player(open_work(open_piece(installation())), clock=Clock(hand)) as player:
        ticks = [0, 1, 4, 5, 60, 95, 97, 300, 96 * 5000 + 3]
        for tick in ticks:
            hand.seconds = tick / RATE
            assert show(player) == tick % 96
        assert (player.meter.shown, player.meter.dropped) == (len(ticks), ticks[-1] + 1 - len(ticks))


def test_seeks_pauses_and_speeds_are_not_drops(installation):
    hand = Hand()
    with Player(open_work(open_piece(installation())), clock=Clock(hand)) as player:
        show(player)
        player.command("seek", "0:03")
        assert show(player) == 72
        player.command("pause")
        hand.seconds += 100
        assert show(player) == 72
        player.command("pause", 0)
        player.command("speed", 0.5)
        hand.seconds += 2 / RATE
        assert show(player) == 73
        player.command("seek_by", -3.5)
        assert show(player) == 85
        assert player.meter.dropped == 0


def test_a_variable_rate_film_shows_each_frame_at_its_own_time(tmp_path):
    times = [5, 5.04, 5.5, 5.52, 5.54, 7, 7.1, 7.2, 7.3, 7.4]
    film = numbered_film(tmp_path / "phone.mkv", 10, times=times)
    hand = Hand()
    with Player(open_work(open_piece(film)), clock=Clock(hand)) as player:
        for hand.seconds, number in [(0, 0), (0.49, 1), (0.5, 2), (1.99, 4), (2.0, 5)]:
            assert show(player) == number


def test_machines_on_the_system_clock_agree_and_cannot_be_steered(installation):
    hand, work = Hand(), open_work(open_piece(installation()))
    hand.seconds = 1_800_000_001.01
    with Player(work, clock=SystemClock(hand)) as first:
        show(first)
        hand.seconds += 3601
        with Player(work, clock=SystemClock(hand), position=1) as second:
            assert show(first) == show(second) == 48
        for name in ("pause", "seek", "seek_by", "step", "restart", "speed"):
            with pytest.raises(RefusedError, match="system clock"):
                first.command(name, 1)


def test_every_key_works_on_every_screen_and_locked_keys_do_nothing(installation):
    with Player(open_work(open_piece(installation("camera:", "  source: absent.mp4")))) as player:
        show(player)
        for screen, bindings in BINDINGS.items():
            names = [key for binding in bindings for key in binding.keys]
            assert len(names) == len(set(names))
            for key in names:
                player.state.screen, player.state.locked, player.state.notice = screen, False, ""
                player.press(key)
                assert "cannot take" not in player.state.notice
                player.scene((300, 500), {"centre": Rect(0, 0, 300, 500)})
        player.state.quit, player.state.locked = False, True
        player.press("Ctrl+Q")
        assert not player.state.quit
        player.press("Ctrl+Shift+U")
        player.press("Ctrl+Q")
        assert player.state.quit


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e308, -1e308, "words", b"\xff", [1], None])
def test_no_value_from_outside_breaks_the_show(installation, value):
    with Player(
        open_work(open_piece(installation("camera:", "  source: absent.mp4"))), clock=Clock(Hand())
    ) as player:
        for name in (name for name, command in COMMANDS.items() if command.remote):
            try:
                player.command(name, value)
            except RefusedError:
                continue
        player.state.blackout, player.state.layout = False, "single"
        assert 0 <= show(player) < 96
        assert all(0 <= level <= 4 for level in player.state.levels.values())


def test_levels_and_calibration_are_kept_and_blackout_and_pause_are_not(installation):
    written = installation("# a comment", "contrast: 1.5").read_text()
    with Player(open_work(open_piece(None))) as player:
        for key in ("C", "T", "9", "B", "Space", "P", "Shift+Right", "X", "G"):
            player.press(key)
        eventually(lambda: (player.advance(), Path("installation.calibration.yaml").exists())[1])
    assert Path("installation.yaml").read_text() == written
    with Player(open_work(open_piece(None))) as player:
        assert player.state.levels == {"contrast": 1.6, "tile_brightness": 1.1, "volume": 0.95}
        projector = player.state.projector("centre")
        assert (projector.corners[0], projector.flip, projector.gamma) == ((0.01, 0), True, 1.02)
        assert player.report()["state"] == "playing"
    with Player(open_work(open_piece(installation("contrast: 2")))) as player:
        assert player.state.levels["contrast"] == 2, "an edit of the YAML wins"


def test_a_broken_calibration_file_stops_nothing_and_is_not_lost(installation, caplog):
    Path("installation.calibration.yaml").write_text("projectors: {centre: {gamma: two}}")
    with Player(open_work(open_piece(installation()))) as player:
        player.press("9")
    assert "gamma" in caplog.text
    assert "two" in Path("installation.calibration.unreadable.yaml").read_text()
    assert "0.95" in Path("installation.calibration.yaml").read_text()
