"""Reads the commands in one OSC packet. Anyone may have sent it."""

from collections.abc import Iterator

from pythonosc import osc_message
from pythonosc.osc_bundle import OscBundle
from pythonosc.parsing import osc_types

from latent_cinema.show.commands import COMMANDS, RefusedError

PREFIX = "/latent-cinema"
LONGEST_PACKET = 2048
Order = tuple[str, object]
"""A command's name and its value."""

_BUNDLE_HEAD = 16
"""Bytes: the mark and the time tag. Bundles are obeyed at once, whatever their time."""
_DEEPEST = 4
_NO_VALUE = {",", ",I"}
_ONE_VALUE = {f",{tag}" for tag in "ihfdsTFN"}
_NOT_OSC = "A packet is not OSC."


def orders_in(packet: bytes) -> list[Order]:
    """Raises RefusedError, and gives nothing, if any part of the packet may not be obeyed."""
    if len(packet) > LONGEST_PACKET:
        raise RefusedError(f"A packet is over {LONGEST_PACKET} bytes.")
    try:
        return [_order(message) for message in _messages(packet, 0)]
    except (osc_types.ParseError, osc_message.ParseError, ValueError):
        raise RefusedError(_NOT_OSC) from None


def _messages(packet: bytes, depth: int) -> Iterator[bytes]:
    """python-osc's own walk through a bundle never ends where a length is negative."""
    if not OscBundle.dgram_is_bundle(packet):
        yield packet
        return
    at = _BUNDLE_HEAD
    while at < len(packet):
        length, at = osc_types.get_int(packet, at)
        if depth == _DEEPEST or not 0 < length <= len(packet) - at:
            raise RefusedError(_NOT_OSC)
        yield from _messages(packet[at : at + length], depth + 1)
        at += length


def _order(message: bytes) -> Order:
    if not osc_message.OscMessage.dgram_is_message(message):
        raise RefusedError(_NOT_OSC)
    address, at = osc_types.get_string(message, 0)
    name = address.removeprefix(PREFIX).removeprefix("/")
    if name not in COMMANDS or not COMMANDS[name].remote:
        raise RefusedError(f"{address[:60]!r} is not a remote command.")
    # Looked at first, since python-osc writes a line in the log for each kind that it does not know.
    kinds = osc_types.get_string(message, at)[0] if message[at:] else ","
    if kinds in _NO_VALUE:
        return name, None
    if kinds not in _ONE_VALUE:
        raise RefusedError(f"{name} takes one number or word at most.")
    return name, osc_message.OscMessage(message).params[0]
