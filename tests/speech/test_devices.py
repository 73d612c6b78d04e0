import time
from types import SimpleNamespace

import pytest

from voicegame.speech.devices import defaults
from voicegame.speech.devices.choice import Fault, choose, problem
from voicegame.speech.devices.connection import Devices, Health
from voicegame.speech.devices.messages import Moved, Open, Opened, Status
from voicegame.speech.devices.playback import Mark, Reached
from voicegame.speech.listening.timing import Timing

DEVICES = [
    {"index": 0, "name": "HDMI", "max_input_channels": 0, "max_output_channels": 8},
    {"index": 1, "name": "USB Mic Pro (hw:1,0)", "max_input_channels": 2, "max_output_channels": 0},
    {"index": 2, "name": "USB Mic", "max_input_channels": 1, "max_output_channels": 0},
]
BOTH, LOUDSPEAKER = Status(frozenset({"input", "output"})), Status(frozenset({"output"}))


@pytest.mark.parametrize(("wanted", "index"), [(None, 2), ("1", 1), (" pro", 1), ("usb mic", 2)])
def test_a_device_is_chosen_by_number_name_or_part_of_a_name(wanted, index):
    assert choose(DEVICES, "input", wanted, default=2)["index"] == index


@pytest.mark.parametrize("wanted", ["0", "7", "-1", "", "HDMI", "²"])
def test_a_wrong_choice_lists_the_right_ones(wanted):
    line = str(problem("input", choose(DEVICES, "input", wanted, default=2)))
    assert "no microphone called" in line
    assert "1 USB Mic Pro (hw:1,0); 2 USB Mic" in line


@pytest.mark.parametrize("cause", ["library", "none", "unknown", "refused", "still"])
def test_every_fault_offers_text_play(cause):
    assert "--text" in str(problem("output", Fault(cause)))


class Process:
    def __init__(self, receive):
        self.say, self.sent, self.closed = receive, [], False
        self.send = self.sent.append

    def close(self):
        self.closed = True


@pytest.fixture
def rig(monkeypatch):
    monkeypatch.setattr(Devices, "_watch", lambda self: None)
    processes, told = [], []

    def spawn(_, receive):
        processes.append(Process(receive))
        return processes[-1]

    devices = Devices({"input": "1", "output": None}, print, told.append, Timing(), spawn)
    processes[0].say(Opened({"input": DEVICES[1]["name"], "output": "HDMI"}, {}, {}))
    processes[0].say(BOTH)
    assert devices.problems() == {}
    return devices, processes, told


def test_a_lost_microphone_is_reopened_by_name_once_the_loudspeaker_is_quiet(rig):
    devices, processes, told = rig
    processes[0].say(LOUDSPEAKER)
    devices.play(Mark(1))
    devices.check(time.monotonic() + 3)
    assert len(processes) == 1
    processes[0].say(Reached(1, 0.0))
    devices.check(time.monotonic() + 3)
    devices.play(Mark(2))
    processes[0].say(None)
    processes[1].say(BOTH)
    assert processes[0].closed
    assert processes[1].sent == [Open({"input": "USB Mic Pro", "output": None}, Timing().stall), Mark(2)]
    assert told == [Health(False, True), Reached(1, 0.0), Health(True, True)]


@pytest.mark.parametrize("end", ["crash", "hang"])
def test_a_process_that_crashes_or_hangs_is_replaced_and_nobody_waits_for_its_sound(rig, end):
    devices, processes, told = rig
    devices.play(Mark(1))
    if end == "crash":
        processes[0].say(None)
    devices.check(time.monotonic() + 60)
    assert (told[0], told[1].cue, len(processes)) == (Health(False, False), 1, 2)


def test_a_process_that_slept_with_the_computer_has_not_hung(rig):
    devices, processes, told = rig
    devices.check(time.monotonic() + 25, napped=True)
    assert (told, len(processes)) == ([], 1)


def test_a_new_default_device_is_opened_once_the_host_has_finished_and_is_no_news(rig):
    devices, processes, told = rig
    devices.play(Mark(1))
    processes[0].say(Moved())
    devices.check(time.monotonic() + 3)
    assert len(processes) == 1
    processes[0].say(Reached(1, 0.0))
    devices.check(time.monotonic() + 3)
    processes[1].say(BOTH)
    devices.check(time.monotonic() + 3)
    assert (told, len(processes)) == ([Reached(1, 0.0)], 2)


@pytest.mark.parametrize(("host", "index"), [("MME", 1), ("ALSA", 2)])
def test_on_windows_the_default_is_the_sound_mapper(host, index):
    names = ["Microsoft Sound Mapper - Input", "Microsoft Soundmapper - Output", "Speakers"]
    devices = [{"index": i, "name": name, "hostapi": 0, "max_output_channels": i} for i, name in enumerate(names)]
    assert defaults.default_index(devices, [{"name": host}], "output", usual=2) == index


@pytest.mark.parametrize(("status", "device"), [(0, 73), (-50, None)])
def test_core_audio_is_asked_for_the_default_loudspeaker(status, device):
    def get(system, address, _size, _qualifier, size, answer):
        assert (system, list(address), size[0]) == (1, [0x644F7574, 0x676C6F62, 0], 4)
        answer[0] = 73
        return status

    assert defaults.asked_of(SimpleNamespace(AudioObjectGetPropertyData=get), "output") == device
