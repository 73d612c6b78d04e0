"""`voicegame doctor`: tries the models, the voice, the echo and the microphone, and says what to fix."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from queue import Empty, SimpleQueue

from voicegame.host.settings import Settings
from voicegame.notices import Problem, notice
from voicegame.speech import manifest, model_store, recognisers
from voicegame.speech.card_messages import Captured
from voicegame.speech.devices import SoundCard
from voicegame.speech.mouth import gain
from voicegame.speech.playback import Play, Rest
from voicegame.speech.recogniser import Recogniser
from voicegame.speech.sentences import sentences
from voicegame.speech.sound_check import Reading, SoundCheck
from voicegame.speech.timing import Timing
from voicegame.speech.voices import DEFAULT, MODELS, Voice, open_voice
from voicegame.table.voice import Hardware

# Seconds for the player to start speaking, and to finish.
_WAIT, _SPEAK = 7.0, 6.0
# Decibels below full scale, for speech; and decibels between speech and the room's noise.
_QUIETEST, _ABOVE_NOISE = -50.0, 10.0
# The share of samples that may hit the microphone's limit.
_CLIPPED = 0.002


def doctor(hardware: Hardware, settings: Settings) -> bool:
    """Whether all is well."""
    sounds: SimpleQueue[Captured] = SimpleQueue()
    with ExitStack() as stack:
        card = SoundCard({"input": hardware.input, "output": hardware.output}, sounds.put, lambda _: None, Timing())
        visit = _Visit(stack.enter_context(closing(card)), sounds, settings)
        stack.callback(visit.hush)
        return visit.run(hardware)


def echo_finding(reading: Reading) -> tuple[bool, str]:
    """From what the microphone heard while only the host spoke."""
    if reading.clipped > _CLIPPED:
        return False, notice("doctor.echo_clipped")
    if reading.text:
        return False, notice("doctor.echo_heard")
    if reading.late:
        return True, notice("doctor.echo_late", seconds=round(reading.late, 1))
    if not reading.echoes:
        return True, notice("doctor.echo_none")
    return True, notice("doctor.echo_cancelled", decibels=round(min(reading.removed, 60)))


def level_finding(reading: Reading) -> tuple[bool, str]:
    """From what the microphone heard when the player was asked to speak."""
    if reading.speech is None:
        return False, notice("doctor.level_dead") if reading.dead else notice("doctor.level_nothing")
    if reading.clipped > _CLIPPED:
        return False, notice("doctor.level_loud")
    if reading.speech < _QUIETEST:
        return False, notice("doctor.level_quiet")
    if reading.speech - reading.noise < _ABOVE_NOISE:
        return False, notice("doctor.level_noisy")
    return True, notice("doctor.level_good")


class _Visit:
    def __init__(self, card: SoundCard, sounds: SimpleQueue[Captured], settings: Settings) -> None:
        self._card, self._sounds, self._settings = card, sounds, settings
        self._voice: Voice | None = None
        self._faults = 0

    def run(self, hardware: Hardware) -> bool:
        problems = self._card.problems()
        # The system voice comes first, so that a download or a damaged voice can be told aloud.
        with suppress(Problem):
            self._voice = open_voice("system", self._tell)
        self._check_voice()
        for problem in dict.fromkeys(map(str, problems.values())):
            self._find(False, problem)
        if not problems:
            self._tell(notice("doctor.devices", **self._card.names))
            print(notice("doctor.choices", **self._card.choices), flush=True)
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
            _read_through(MODELS.get(name))
            voice = open_voice(name, self._tell)
        except Problem as problem:
            self._find(False, str(problem))
        else:
            self.hush()
            self._voice = voice
            self._tell(notice("doctor.voice", name=name))

    def _check_recogniser(self, hardware: Hardware) -> Recogniser | None:
        try:
            name = hardware.recogniser or recognisers.DEFAULT
            _read_through(name if name in recognisers.NAMES and not hardware.model_dir else None)
            recogniser = recognisers.open_recogniser(hardware.recogniser, hardware.model_dir, self._tell)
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
        self._find(*echo_finding(check.reading()))

    def _check_level(self, check: SoundCheck) -> None:
        self._catch_up(check)
        self._tell(notice("doctor.level_start"))
        self._listen(check, _WAIT, lambda: check.begun)
        self._listen(check, _SPEAK, lambda: not check.speaking)
        reading = check.reading()
        if reading.text:
            self._tell(notice("doctor.heard", text=reading.text))
        self._find(*level_finding(reading))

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
                self._card.play(Rest(0.3), Play(sound.audio * gain(self._settings.volume), sound.rate))
        self._card.drain()


def _read_through(model: str | None) -> None:
    """Play trusts a file whose size and date are unchanged. The doctor checks its sum."""
    if model and (file := model_store.damage(model, thorough=True)):
        raise Problem(
            "models.damaged", title=manifest.find(model).title, file=model_store.models_folder() / model / file
        )
