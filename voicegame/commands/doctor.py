"""`voicegame doctor`: tries the models, the voice, the echo and the microphone, and says what to fix."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

from voicegame.commands.front_end import check_front_end
from voicegame.folders import home, models_folder
from voicegame.frontends.voice.play import Hardware
from voicegame.host.settings import Settings
from voicegame.notices import Problem, notice
from voicegame.speech.devices.connection import Devices
from voicegame.speech.devices.messages import Captured
from voicegame.speech.devices.playback import Play, Rest
from voicegame.speech.listening.sound_check import Measurement, SoundCheck
from voicegame.speech.listening.timing import Timing
from voicegame.speech.models import manifest, model_store
from voicegame.speech.recognition import recognisers
from voicegame.speech.recognition.recogniser import Recogniser
from voicegame.speech.systems import cure
from voicegame.speech.voices.catalogue import DEFAULT, MODELS, Voice, open_voice
from voicegame.speech.voices.mouth import gain
from voicegame.speech.voices.sentences import sentences
from voicegame.storage.store import Store

# Seconds for the player to start speaking, and to finish.
_WAIT, _SPEAK = 7.0, 6.0
# Decibels below full scale, for speech; and decibels between speech and the room's noise.
_QUIETEST, _ABOVE_NOISE = -50.0, 10.0
# The share of samples that may hit the microphone's limit.
_CLIPPED = 0.002
# Automatic gain shows within these seconds after speech: the hiss grows by this many decibels, to near the speech.
_SETTLE, _SWELL, _NEAR = 1.5, 8.0, 30.0


def run(flags: Namespace) -> int:
    check_front_end(flags, serves_page=False)
    hardware = Hardware(flags.recogniser, flags.model_dir, flags.input, flags.output)
    settings = Store(home()).load_settings()
    settings = replace(settings, voice=flags.voice or settings.voice)
    if flags.wyoming is not None:
        from voicegame.frontends.wyoming.address import Address
        from voicegame.frontends.wyoming.check_up import findings

        address, faults = Address(flags.wyoming, flags.lan, flags.allow), 0
        for well, text in findings(address, partial(_open_voice, settings), partial(_open_recogniser, hardware)):
            faults += not well
            print(text if well else notice("doctor.to_fix", text=text), flush=True)
        print(notice("doctor.unwell", count=faults) if faults else notice("doctor.well"))
        return 1 if faults else 0
    sounds: SimpleQueue[Captured] = SimpleQueue()
    with ExitStack() as stack:
        devices = Devices({"input": hardware.input, "output": hardware.output}, sounds.put, lambda _: None, Timing())
        visit = _Visit(stack.enter_context(closing(devices)), sounds, settings)
        stack.callback(visit.hush)
        return 0 if visit.run(hardware) else 1


def echo_finding(measurement: Measurement) -> tuple[bool, str]:
    """From what the microphone heard while only the host spoke."""
    if measurement.clipped > _CLIPPED:
        return False, notice("doctor.echo_clipped")
    if measurement.text:
        return False, notice("doctor.echo_heard")
    if measurement.late:
        return True, notice("doctor.echo_late", seconds=round(measurement.late, 1))
    if not measurement.echoes:
        return True, notice("doctor.echo_none")
    return True, notice("doctor.echo_cancelled", decibels=round(min(measurement.removed, 60)))


def level_finding(measurement: Measurement) -> tuple[bool, str]:
    """From what the microphone heard when the player was asked to speak."""
    if measurement.speech is None:
        return False, notice("doctor.level_dead", cure=cure("permission")) if measurement.dead else notice(
            "doctor.level_nothing"
        )
    if measurement.clipped > _CLIPPED:
        return False, notice("doctor.level_loud")
    if measurement.speech < _QUIETEST:
        return False, notice("doctor.level_quiet")
    if measurement.gated:
        return False, notice("doctor.level_gated")
    if measurement.swell > _SWELL and measurement.speech - measurement.noise < _NEAR:
        return False, notice("doctor.level_pumping")
    if measurement.speech - measurement.noise < _ABOVE_NOISE:
        return False, notice("doctor.level_noisy")
    return True, notice("doctor.level_good")


class _Visit:
    def __init__(self, devices: Devices, sounds: SimpleQueue[Captured], settings: Settings) -> None:
        self._devices, self._sounds, self._settings = devices, sounds, settings
        self._voice: Voice | None = None
        self._faults = 0

    def run(self, hardware: Hardware) -> bool:
        problems = self._devices.problems()
        # The system voice comes first, so that a download or a damaged voice can be told aloud.
        with suppress(Problem):
            self._voice = open_voice("system", self._tell)
        self._check_voice()
        for problem in dict.fromkeys(map(str, problems.values())):
            self._find(False, problem)
        if not problems:
            self._tell(notice("doctor.devices", **self._devices.names))
            print(notice("doctor.choices", **self._devices.choices), flush=True)
        recogniser = self._check_recogniser(hardware)
        if "input" not in problems:
            check = SoundCheck(recogniser)
            if self._voice and not problems:
                self._check_echo(check)
            self._check_level(check)
        self._tell(notice("doctor.unwell", count=self._faults) if self._faults else notice("doctor.well"))
        return not self._faults

    def hush(self) -> None:
        if self._voice:
            self._voice.close()

    def _check_voice(self) -> None:
        name = self._settings.voice or DEFAULT
        try:
            voice = _open_voice(self._settings, self._tell)
        except Problem as problem:
            self._find(False, str(problem))
        else:
            self.hush()
            self._voice = voice
            self._tell(notice("doctor.voice", name=name))

    def _check_recogniser(self, hardware: Hardware) -> Recogniser | None:
        try:
            recogniser = _open_recogniser(hardware, self._tell)
        except Problem as problem:
            self._find(False, str(problem))
            return None
        self._tell(notice("doctor.recogniser"))
        return recogniser

    def _check_echo(self, check: SoundCheck) -> None:
        self._tell(notice("doctor.echo_start"))
        self._catch_up(check)
        self._tell(notice("doctor.echo_test"))
        self._listen(check, 0.8 + check.late, lambda: False)
        self._find(*echo_finding(check.measurement()))

    def _check_level(self, check: SoundCheck) -> None:
        self._catch_up(check)
        self._tell(notice("doctor.level_start"))
        self._listen(check, _WAIT, lambda: check.begun)
        self._listen(check, _SPEAK, lambda: not check.speaking)
        self._listen(check, _SETTLE, lambda: not check.begun)
        measurement = check.measurement()
        if measurement.text:
            self._tell(notice("doctor.heard", text=measurement.text))
        self._find(*level_finding(measurement))

    def _catch_up(self, check: SoundCheck) -> None:
        """The canceller learns from all that has been said so far, as it does in a game."""
        self._listen(check, 0.0, lambda: False)
        self._listen(check, check.late, lambda: False)
        check.restart()

    def _listen(self, check: SoundCheck, seconds: float, enough: Callable[[], bool]) -> None:
        until = time.monotonic() + seconds
        with suppress(Empty):
            while not enough():
                check.hear(sound := self._sounds.get(timeout=1))
                if sound.at >= until:
                    return

    def _find(self, well: bool, text: str) -> None:
        self._faults += not well
        self._tell(text if well else notice("doctor.to_fix", text=text))

    def _tell(self, text: str) -> None:
        print(text, flush=True)
        for sentence in sentences(text):
            if self._voice and (sound := self._voice.render(sentence, self._settings.speed)):
                self._devices.play(Rest(0.3), Play(sound.audio * gain(self._settings.volume), sound.rate))
        self._devices.drain()


def _open_voice(settings: Settings, tell: Callable[[str], None]) -> Voice:
    name = settings.voice or DEFAULT
    _read_through(MODELS.get(name))
    return open_voice(name, tell)


def _open_recogniser(hardware: Hardware, tell: Callable[[str], None]) -> Recogniser:
    name = hardware.recogniser or recognisers.DEFAULT
    _read_through(name if name in recognisers.NAMES and not hardware.model_dir else None)
    return recognisers.open_recogniser(hardware.recogniser, hardware.model_dir, tell)


def _read_through(model: str | None) -> None:
    """Play trusts a file whose size and date are unchanged. The doctor checks its sum."""
    if model and (file := model_store.damage(model, thorough=True)):
        raise Problem("models.damaged", title=manifest.find(model).title, file=models_folder() / model / file)
