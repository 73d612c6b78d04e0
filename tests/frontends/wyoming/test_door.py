"""Who may connect, the limits, and what is refused."""

import json
import socket
import threading
from unittest.mock import MagicMock

import pytest
from wyoming.audio import AudioChunk
from wyoming.event import Event, read_event
from wyoming.info import Describe, Info
from wyoming.tts import Synthesize

from scripts.speaker import Refused
from tests.frontends.web.tables import LAN, need_second_loopback, until
from tests.frontends.wyoming.house import Hummer
from tests.speech.utterances import espeak
from voicegame.frontends.web import network
from voicegame.frontends.wyoming import check_up, discovery, limits
from voicegame.frontends.wyoming.address import Address
from voicegame.notices import Problem

SOUND = {"rate": 16_000, "width": 2, "channels": 1}


def reply_to(home, message, source="127.0.0.1"):
    with socket.create_connection(("127.0.0.1", home.port), 60, (source, 0)) as peer:
        peer.sendall(message if isinstance(message, bytes) else json.dumps(message).encode() + b"\n")
        return read_event(peer.makefile("rb"))


def test_it_offers_all_three_parts_and_ends_the_turn_itself(start):
    with start().kitchen.line() as line:
        line.send(Event("from-the-future"), Describe())
        info = Info.from_event(line.read())
    assert info.handle[0].installed and info.tts[0].supports_synthesize_streaming
    assert not info.asr[0].requires_external_vad


def test_bad_messages_are_refused_with_their_cause_and_the_game_goes_on(card, capfd):
    for message, cause in [
        (b"GET / HTTP/1.1\r\n\r\n", "unreadable"),
        (b"\xff\xfe\n", "unreadable"),
        (b"[" * 100_000 + b"\n", "unreadable"),
        ([], "unreadable"),
        ({}, "unreadable"),
        ({"type": "transcript", "data": 7}, "unreadable"),
        ({"type": "transcript", "data": {"text": 7}}, "unreadable"),
        ({"type": "synthesize"}, "unreadable"),
        ({"type": "ping", "payload_length": "many"}, "unreadable"),
        (b"x" * (limits.MESSAGE_BYTES + 1), "long_message"),
        ({"type": "ping", "data_length": 1 << 40}, "long_message"),
        ({"type": "audio-chunk", "payload_length": limits.MESSAGE_BYTES + 1}, "long_message"),
        ({"type": "synthesize", "data": {"text": "la " * limits.LETTERS}}, "long_text"),
        ({"type": "audio-chunk"}, "odd_sound"),
        *(({"type": "audio-chunk", "data": SOUND | {name: 0}}, "odd_sound") for name in SOUND),
    ]:
        assert reply_to(card, message).data["code"] == cause, message
    card.say("Yes.")
    assert card.logged("fault") and capfd.readouterr().err == ""


@pytest.mark.parametrize("text", ["", "\ud800 hello", "la " * 5000, "(silence)"], ids=range(4))
def test_odd_text_gets_a_reply(start, text):
    home = start()
    for _ in range(2):
        assert reply_to(home, {"type": "transcript", "data": {"text": text, "context": 7}}).type == "handled"


def test_other_rates_and_two_channels_are_heard(card):
    card.words = "Yes."
    sound = (espeak("Hello") * 32767).astype("<i2").repeat(3 * 2).tobytes()
    with card.kitchen.microphone() as line:
        line.send(AudioChunk(48_000, 2, 2, sound[:160_000]), AudioChunk(48_000, 2, 2, sound[160_000:]))
        line.stop()
    assert line.words == "Yes."


def test_only_the_allowed_address_may_connect(start, capfd):
    need_second_loopback()
    home = start(allowed=LAN)
    assert reply_to(home, {"type": "describe"}, LAN).type == "info"
    for _ in range(2):
        assert reply_to(home, b"").data["code"] == "not_allowed"
    assert capfd.readouterr().err.count("127.0.0.1 was refused") == 1


def test_connections_are_counted_for_each_address_and_given_back(start, hold, monkeypatch):
    need_second_loopback()
    monkeypatch.setattr(limits, "CONNECTIONS_EACH", 2)
    home = start()
    hold(home.kitchen.line()).catch_up()
    with home.kitchen.line() as line:
        line.catch_up()
        assert reply_to(home, b"").data["code"] == "too_many_connections"
        assert reply_to(home, {"type": "describe"}, LAN).type == "info"
        monkeypatch.setattr(limits, "CONNECTIONS", 2)
        assert reply_to(home, b"", LAN).data["code"] == "too_many_connections"
    until(lambda: reply_to(home, {"type": "describe"}).type == "info")


@pytest.mark.parametrize("limit", ["MESSAGE_SECONDS", "CONNECTION_SECONDS"])
def test_a_message_that_never_ends_is_given_up(start, monkeypatch, limit):
    monkeypatch.setattr(limits, "MESSAGE_SECONDS", 1000)
    monkeypatch.setattr(limits, limit, 0.1)
    assert reply_to(start(), b'{"type":').data["code"] == "too_slow"


def test_one_microphone_too_many_is_refused(start, hold):
    home = start()
    for _ in range(limits.STREAMS):
        hold(home.kitchen.microphone())
    with pytest.raises(Refused, match="speakers"):
        hold(home.kitchen.microphone())


def test_a_stream_ends_at_its_limit_with_no_fault_and_is_cut_off_if_it_goes_on(card, monkeypatch):
    monkeypatch.setattr(limits, "STREAM_SECONDS", 1.0)
    with card.kitchen.microphone() as line:
        line.keep_quiet()
        assert line.seconds < 1.3 and not card.kitchen.ask(line.words).listens_again
        line.words = None
        with pytest.raises(Refused, match="stream"):
            line.keep_quiet()
    assert not card.logged("fault")


def test_the_voice_has_a_short_queue_that_never_holds_up_the_agent(start, hold, monkeypatch):
    home, render, go = start(), Hummer.render, threading.Event()
    monkeypatch.setattr(Hummer, "render", lambda *details: go.wait(60) and render(*details))
    try:
        for _ in range(limits.REPLIES):
            (line := hold(home.kitchen.line())).send(Synthesize("Hello."))
            assert line.read().type == "audio-start"
        with pytest.raises(Refused, match="waiting"):
            home.kitchen.sound("Hello.")
        assert home.kitchen.ask("Let's play Guess Who.").listens_again
    finally:
        go.set()


def test_it_is_announced_on_the_home_network_only_and_withdrawn(monkeypatch):
    monkeypatch.setattr(discovery.zeroconf, "Zeroconf", responder := MagicMock())
    with discovery.announced(["192.168.1.7"], 10330, pytest.fail):
        service = responder.return_value.__enter__().register_service.call_args.args[0]
        assert not responder.return_value.__exit__.called
    assert responder.call_args.kwargs == {"interfaces": ["192.168.1.7"]} and responder.return_value.__exit__.called
    assert (service.type, service.port, service.parsed_addresses()) == ("_wyoming._tcp.local.", 10330, ["192.168.1.7"])


def test_the_doctor_names_the_home_networks_address_and_who_may_connect(monkeypatch):
    need_second_loopback()
    monkeypatch.setattr(network, "lan_addresses", lambda: [LAN])
    monkeypatch.setattr(discovery.zeroconf, "Zeroconf", responder := MagicMock())

    def broken(_):
        raise Problem("wyoming.too_slow")

    def found(allowed):
        return list(check_up.findings(Address(0, True, allowed), broken, broken))

    (models, _), *others = found(None)
    assert not models and all(well for well, _ in others) and responder.call_args.kwargs == {"interfaces": [LAN]}
    assert f"host {LAN}" in others[0][1] and "Anyone" in others[-1][1]
    assert "Anyone" not in found(LAN)[-1][1]


def test_a_failed_announcement_is_only_a_warning(monkeypatch):
    monkeypatch.setattr(discovery.zeroconf, "Zeroconf", MagicMock(side_effect=OSError("No such device")))
    warnings = []
    with discovery.announced(["192.168.1.7"], 10330, warnings.append):
        assert "No such device" in warnings[0]
