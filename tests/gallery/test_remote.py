"""Remote control, with a real OSC client on loopback."""

import random
import socket
import struct
from pathlib import Path

import pytest
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg
from pythonosc.udp_client import SimpleUDPClient

from latent_cinema.config.settings import Settings
from latent_cinema.gallery.osc import orders_in
from latent_cinema.gallery.remote import remote_control
from latent_cinema.show.commands import COMMANDS, RefusedError
from support.commands import eventually

BUNDLE = b"#bundle\0" + bytes(8)
MALFORMED = [
    b"",
    b"hello",
    b"/pause",
    b"/pause\0\0,i\0\0\0",
    b"/pause\0\0,Q\0\0",
    b"/\xff\xfe\0",
    BUNDLE + struct.pack(">i", -4),
    BUNDLE + struct.pack(">i", 4000) + b"/pause\0\0",
    build_msg("/seek", [b"blob"]).dgram,
    build_msg("/seek", [1, 2]).dgram,
    build_msg("/seek", "1" * 3000).dgram,
]


def test_it_is_off_by_default():
    with remote_control(Settings()) as attendants:
        assert attendants == []


@pytest.mark.parametrize("packet", MALFORMED)
def test_a_malformed_packet_is_refused_without_a_word_from_the_library(packet, caplog):
    with pytest.raises(RefusedError):
        orders_in(packet)
    assert not caplog.records


def test_only_the_remote_commands_get_through_and_the_manual_lists_them():
    manual = (Path(__file__).parents[2] / "docs" / "unattended.md").read_text()
    for name, command in COMMANDS.items():
        packet = build_msg(f"/latent-cinema/{name}", []).dgram
        if command.remote:
            assert orders_in(packet) == [(name, None)]
            assert f"| `{name}` | {command.remote} |" in manual
        else:
            with pytest.raises(RefusedError):
                orders_in(packet)
    assert not any(COMMANDS[name].remote for name in ("quit", "still", "lock", "ignore"))


def test_damaged_bundles_raise_nothing_else():
    builder = OscBundleBuilder(IMMEDIATELY)
    for address, value in (("/layout", "wall"), ("/seek", 1.5), ("/mute", True)):
        builder.add_content(build_msg(address, value))
    whole, dice = builder.build().dgram, random.Random(0)
    assert orders_in(whole) == [("layout", "wall"), ("seek", 1.5), ("mute", True)]
    refused = 0
    for _ in range(3000):
        damaged = bytearray(whole[: dice.randrange(1, 2 * len(whole))])
        damaged[dice.randrange(len(damaged))] = dice.randrange(256)
        try:
            orders_in(bytes(damaged))
        except RefusedError:
            refused += 1
    assert refused > 1000


def test_a_controller_runs_the_show_and_a_flood_does_not_stop_it(exhibit, screen, installation, port):
    piece = installation(f"remote: {{enabled: yes, port: {port}}}")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", port))
        show = exhibit(piece, env=screen.env)
        first = show.reaches(health="warning", remote="not listening")
    show.reaches(health="ok", remote=f"127.0.0.1 port {port}")

    with SimpleUDPClient("127.0.0.1", port) as controller:
        for name, value in (("pause", 1.0), ("seek", "0:02"), ("volume", 0.5), ("layout", "study")):
            controller.send_message(f"/latent-cinema/{name}", value)
        show.reaches("paused", position=2, volume=0.5, layout="study", keys_locked=True)
        controller.send_message("/blackout", True)
        eventually(lambda: not screen.grab().any(), "the blackout")
        for name, value in (
            ("quit", []),
            ("still", []),
            ("seek", float("nan")),
            ("layout", 3),
            ("speed", []),
        ):
            controller.send_message(f"/latent-cinema/{name}", value)

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as flood:
            for packet in [*MALFORMED, build_msg("/contrast", 2).dgram] * 3000:
                flood.sendto(packet, ("127.0.0.1", port))

        def plays_again():
            controller.send_message("/blackout", 0)
            controller.send_message("/pause", 0)
            return show.status()["state"] == "playing"

        eventually(plays_again)
    show.reaches(pid=first["pid"], contrast=2, restarts=0)
    assert show.log().count("Remote control:") <= 5
    assert not list(piece.parent.glob("*.png"))
