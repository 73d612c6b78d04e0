# /// script
# requires-python = ">=3.14.2"
# dependencies = [
#     "homeassistant==2026.12.2",
#     # What its voice components ask for.
#     "aiohasupervisor==0.11.0", "cronsim==2.8", "gazetteer-matcher==1.1.0", "ha-ffmpeg==3.2.2", "hassil==3.13.1",
#     "home-assistant-intents==2026.12.1", "mutagen==1.48.1", "pymicro-vad==1.0.1", "pyspeex-noise==1.0.2",
#     "securetar==2026.10.0", "wyoming==1.11.0",
#     "psutil",
# ]
# ///
"""Plays through the real Home Assistant, on this machine's loopback address. It needs ffmpeg and flite.

    uv run scripts/check_home_assistant.py [COMMAND...]

COMMAND starts the game, and is this checkout's by default. The script stands in for the speakers: it streams sound
at its true pace, and takes replies as 48 kHz FLAC. It exits 1 if a check fails.
"""

import asyncio
import io
import json
import multiprocessing
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import traceback
import wave
from collections.abc import AsyncIterator, Awaitable, Callable
from ipaddress import IPv4Address
from pathlib import Path

import psutil
from homeassistant import auth, bootstrap, config_entries, core, loader, setup
from homeassistant.components import assist_pipeline, conversation, stt, tts
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo

LOOPBACK, SERVICE, RATE = "127.0.0.1", "_wyoming._tcp.local.", 16_000
STEP = 0.02
STEP_BYTES = 2 * int(RATE * STEP)
FLAC = {"preferred_format": "flac", "preferred_sample_rate": 48_000, "preferred_sample_channels": 1}
# FLAC's header comes before any sound, and is shorter than this.
HEADER_BYTES = 10_000
IDLE_SECONDS, PART_SECONDS = 30, 300
QUESTIONS = ("Is your character a woman?", "Does your character wear glasses?", "Is your character wearing a hat?")


def spoken(words: str) -> bytes:
    wav = subprocess.run(["flite", "-voice", "rms", "-t", words, "-o", "/dev/stdout"], capture_output=True, check=True)
    with wave.open(io.BytesIO(wav.stdout)) as file:
        return file.readframes(file.getnframes())


def check(passed: object, what: str) -> None:
    print("ok    " if passed else "FAILED", what, flush=True)
    if not passed:
        os._exit(1)


class Home:
    def __init__(self, hass: core.HomeAssistant, log: Path) -> None:
        self.hass, self._log = hass, log
        self.gaps: list[float] = []

    def logged(self, type: str, **fields: object) -> list[dict]:
        events = map(json.loads, self._log.read_text().splitlines())
        return [event for event in events if {"type": type, **fields}.items() <= event.items()]


class Speaker:
    def __init__(self, home: Home, room: str) -> None:
        self._home, self._room = home, room
        self._conversation: str | None = None
        self._finished_at: float | None = None
        self.reply, self.sound, self.listens = "", b"", False

    async def say(self, words: str = "") -> str:
        """One run of the pipeline. No words is a silence."""
        hass, events, self._finished_at = self._home.hass, {}, None
        await assist_pipeline.async_pipeline_from_audio_stream(
            hass,
            context=core.Context(),
            event_callback=lambda event: events.__setitem__(event.type, event.data),
            stt_metadata=stt.SpeechMetadata("en", "wav", "pcm", 16, RATE, 1),
            stt_stream=self._microphone(await asyncio.to_thread(spoken, words) if words else b""),
            conversation_id=self._conversation,
            device_id=self._room,
            tts_audio_output=FLAC,
        )
        if "error" in events:
            check(False, f"Home Assistant takes '{words}': {events['error']}")
        self.sound = b""
        async for part in tts.async_get_stream(hass, events["tts-end"]["tts_output"]["token"]).async_stream_result():
            self.sound += part
            if self._finished_at and len(self.sound) > HEADER_BYTES:
                self._home.gaps.append(time.monotonic() - self._finished_at)
                self._finished_at = None
        result = events["intent-end"]["intent_output"]
        self._conversation, self.listens = result["conversation_id"], result["continue_conversation"]
        self.reply = "".join(filter(str.isprintable, events["tts-start"]["tts_input"]))
        print(f"       {self._room}: {events['stt-end']['stt_output']['text']}\n       host: {self.reply}", flush=True)
        return self.reply

    async def start(self, game: str) -> None:
        await self.say(f"Let's play {game}.")
        await self.say("Let's start the game.")
        for _ in ("rules", "practice"):
            await self.say("No thank you.")

    async def _microphone(self, sound: bytes) -> AsyncIterator[bytes]:
        sound, due = bytes(15 * STEP_BYTES) + sound if sound else b"", time.monotonic()
        while True:
            await asyncio.sleep((due := due + STEP) - time.monotonic())
            part, sound = sound[:STEP_BYTES].ljust(STEP_BYTES, b"\0"), sound[STEP_BYTES:]
            if max(memoryview(part).cast("h")) > 300:
                self._finished_at = time.monotonic()
            yield part


async def before_a_restart(home: Home) -> None:
    kitchen, questions = Speaker(home, "kitchen"), list(QUESTIONS)
    await kitchen.start("Guess Who")
    card, guessed = home.logged("dealt", player="you")[-1]["character"], False
    while kitchen.listens and not home.logged("won") and len(home.gaps) < 30:
        asked = home.logged("asked")
        if asked and asked[-1]["player"] == "computer" and len(home.logged("answered")) < len(asked):
            await kitchen.say("Yes, that's right." if card in asked[-1]["yes_for"] else "No, not at all.")
        elif questions:
            await kitchen.say(questions.pop())
        else:
            secret = home.logged("dealt", player="computer")[-1]["character"]
            await kitchen.say("Final answer." if guessed else f"Is it {secret}?")
            guessed = "final answer" in kitchen.reply.lower()
    check(home.logged("won", player="you"), "Guess Who is won on one wake word")

    await kitchen.say("Pause the game.")
    usual = kitchen.reply, len(kitchen.sound)
    await kitchen.say("Speak more slowly.")
    await kitchen.say("Pause the game.")
    check(kitchen.reply == usual[0] and len(kitchen.sound) != usual[1], "a change of pace gets past the cache")
    await kitchen.say("Quit the game.")
    check(home.logged("did", what="quit") and not kitchen.listens, "quitting ends the conversation")

    await kitchen.start("Yes or No")
    await kitchen.say("Yes, I certainly do.")
    check(home.logged("fault", kind="forbidden"), "a forbidden word rings the bell")
    await kitchen.say()
    await kitchen.say()
    check(home.logged("fault", kind="slow"), "the next card starts by itself, and its timer runs")
    await kitchen.say()
    await kitchen.say("Chocolate cake.")
    gaps = sorted(home.gaps)
    print(f"       gap in {len(gaps)} turns: median {statistics.median(gaps):.2f} s, longest {gaps[-1]:.2f} s")
    # The process ends with the microphone open.
    await asyncio.wait([asyncio.create_task(kitchen.say())], timeout=2)


async def after_a_restart(home: Home) -> None:
    kitchen, bedroom = Speaker(home, "kitchen"), Speaker(home, "bedroom")
    cards = len(home.logged("card"))
    await kitchen.say("Let's carry on.")
    check(len(home.logged("fault")) == 2 and len(home.logged("card")) == cards, "a restart costs nothing")
    check("another room" in await bedroom.say("Let's play Guess Who."), "a second speaker is told of the game")
    await bedroom.say("Yes please.")
    check("moved" in await kitchen.say() and not kitchen.listens, "it takes the game over")
    await bedroom.say("No, never.")
    check(len(home.logged("fault", kind="forbidden")) == 2, "the same card goes on there")
    await bedroom.say("Quit the game.")
    check(not bedroom.listens, "it is put by from there")
    for words in ("carry on", "ready", "yes", "quit"):
        await conversation.async_converse(home.hass, words, "typed", core.Context(), "en", "conversation.voicegame")
    check(len(home.logged("fault", kind="forbidden")) == 3, "text alone plays too")


async def home_assistant(folder: Path, port: int) -> core.HomeAssistant:
    """It adds the game as it does when it has heard the game's announcement."""
    hass = core.HomeAssistant(tempfile.mkdtemp(dir=folder))
    config = {"homeassistant": {}, "http": {"server_host": [LOOPBACK], "server_port": (own := free_port())}}
    hass.config.skip_pip, hass.config.internal_url = True, f"http://{LOOPBACK}:{own}"
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, config)
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    for component in (*config, "wyoming"):
        await setup.async_setup_component(hass, component, config)
    await hass.async_start()
    address = IPv4Address(LOOPBACK)
    found = ZeroconfServiceInfo(address, [address], port, "voicegame.local.", SERVICE, f"voicegame.{SERVICE}", {})
    offer = await hass.config_entries.flow.async_init("wyoming", context={"source": "zeroconf"}, data=found)
    check(offer.get("step_id") == "zeroconf_confirm", "Home Assistant offers to add the game")
    await hass.config_entries.flow.async_configure(offer["flow_id"], {})
    await hass.async_block_till_done()
    parts = ("stt", "conversation", "tts")
    engines = {f"{part}_engine": f"{part}.voicegame" for part in parts} | {f"{part}_language": "en" for part in parts}
    await assist_pipeline.async_update_pipeline(hass, assist_pipeline.async_get_pipeline(hass), **engines)
    return hass


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as taken:
        return taken.getsockname()[1]


def live(part: Callable[[Home], Awaitable[None]], folder: Path, port: int) -> None:
    """One life of Home Assistant. It ends as in a power cut."""

    async def run() -> None:
        await asyncio.wait_for(part(Home(await home_assistant(folder, port), folder / "events.jsonl")), PART_SECONDS)

    try:
        asyncio.new_event_loop().run_until_complete(run())
    except Exception:
        check(False, traceback.format_exc())
    sys.stdout.flush()
    os._exit(0)


def main(command: list[str]) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        flags = ["--wyoming", "0", "--players", "red,blue", "--level", "easy", "--seed", "1"]
        command = [*command, *flags, "--events", str(folder / "events.jsonl")]
        environment = os.environ | {"VOICEGAME_HOME": str(folder / "home")}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as game:
            try:
                port = next((int(line.split()[-1]) for line in game.stderr if LOOPBACK in line), 0)
                check(port, "the game starts")
                for part in (before_a_restart, after_a_restart):
                    (life := multiprocessing.Process(target=live, args=(part, folder, port))).start()
                    life.join()
                    if life.exitcode:
                        return 1
                family = [process := psutil.Process(game.pid), *process.children(recursive=True)]
                for each in family:
                    each.cpu_percent()
                time.sleep(IDLE_SECONDS)
                share = sum(each.cpu_percent() for each in family)
                memory = sum(each.memory_info().rss for each in family) / 1e6
                print(f"       between games: {share:.2f}% of a core, {memory:.0f} MB")
            finally:
                game.terminate()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or [str(Path(__file__).resolve().parents[1] / ".venv/bin/voicegame")]))
