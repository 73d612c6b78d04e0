"""The training data's fetch, against small stand-ins for its publishers on loopback, and the credits."""

import csv
import hashlib
import io
import re
import tarfile
import threading
from copy import deepcopy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import soundfile

from scripts.fetch_training import SOURCES, Unfit, fetch, household_sounds, words
from voicegame.bundle import bundled


def wav(rate=16_000, channels=1, seconds=0.1):
    audio = np.zeros((int(rate * seconds), channels))
    audio[len(audio) // 4] = 0.5
    soundfile.write(file := io.BytesIO(), audio, rate, format="WAV")
    return file.getvalue()


def archive(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def sources(monkeypatch):
    said = {speaker: [f"0{speaker}{number:04}" for number in range(20)] for speaker in ("0001", "0024", "0099")}
    sentences = {f"so/WAVE/SPEAKER{speaker}/{clip}.WAV": wav() for speaker in said for clip in said[speaker]}
    for part, speakers in (("train", ["0001", "0099"]), ("test", ["0024"])):
        sentences[f"so/{part}/text"] = "".join(f"{clip}\tIT'S MINE\n" for s in speakers for clip in said[s]).encode()
    singles = ("yes/ab_nohash_0.wav", "yes/ab_nohash_2.wav", "no/cd_nohash_0.wav", *SOURCES["words"]["noises"])
    served = {
        "/sentences": archive(sentences),
        "/words": archive({f"./{name}": wav() for name in singles}),
        "/music": wav(22_050),
        "/1-A-0.wav": wav(44_100),
        "/Big%20%28Hall%29.wav": wav(48_000, 2, 3),
    }

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(served[self.path])

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url, sources = f"http://127.0.0.1:{server.server_port}/", deepcopy(SOURCES)
        for name in ("sentences", "words", "music"):
            sources[name] |= {"url": url + name, "sha256": hashlib.sha256(served[f"/{name}"]).hexdigest()}
        sources["sentences"] |= {"children": "0001", "adults": "0024"}
        sources["words"]["speakers"] = {"ab": "yes:0,2"}
        sources["household"] = {"url": url + "{clip}-{number}.wav", "clips": {"dog": [0, "1-A"]}}
        sources["rooms"] = {"url": url, "set_aside": ["hall"], "files": {"hall": "Big (Hall).wav"}}
        yield sources
        server.shutdown()


def test_the_listed_recordings_are_laid_out_as_training_reads_them(tmp_path, sources):
    fetch(tmp_path, sources)
    rows = list(csv.DictReader((tmp_path / "training/manifest.tsv").read_text().splitlines(), delimiter="\t"))
    assert {(row["set"], row["speaker"], row["text"]) for row in rows} == {
        ("adults", "so-0024", "it's mine"),
        ("children", "so-0001", "it's mine"),
        ("words", "sc-ab", "yes"),
    }
    sounds = {path.relative_to(tmp_path).as_posix(): soundfile.info(path) for path in tmp_path.rglob("*.flac")}
    noises = [f"speech/noise/{name}.flac" for name in ("dishes", "exercise_bike", "jazz_music")]
    others = [*noises, "training/noise/dog_1-A.flac", "training/rooms/hall.flac", "speech/rooms/hall.flac"]
    assert (len(rows), set(sounds)) == (42, {*others, *(f"training/{row['path']}" for row in rows)})
    assert {(sound.samplerate, sound.channels) for sound in sounds.values()} == {(16_000, 1)}
    room, _ = soundfile.read(tmp_path / "training/rooms/hall.flac")
    assert len(room) == 16_000 and 16 <= np.abs(room).argmax() <= 18


@pytest.mark.parametrize(
    ("source", "change", "cause"),
    [
        ("music", {"sha256": "0" * 64}, "checksum"),
        ("words", {"speakers": {"ab": "yes:1"}}, "lacks yes/ab_nohash_1.wav"),
        ("sentences", {"adults": "0025"}, "0 sentences by speaker 0025"),
    ],
)
def test_anything_else_stops_the_fetch_and_leaves_nothing_to_train_on(tmp_path, sources, source, change, cause):
    sources[source] |= change
    with pytest.raises(Unfit, match=cause):
        fetch(tmp_path, sources)
    assert not (tmp_path / "training/manifest.tsv").exists()


def test_every_source_is_pinned_and_credited():
    notice = bundled("NOTICE").read_text()
    for source in (SOURCES[name] for name in ("music", "sentences", "words")):
        assert len(bytes.fromhex(source["sha256"])) == 32 and source["url"] in notice
    rooms = [SOURCES["rooms"]["url"] + path for path in SOURCES["rooms"]["files"].values()]
    sounds = household_sounds(SOURCES["household"]).values()
    for url in (*rooms, *sounds):
        assert re.match(r"https://raw.githubusercontent.com/([^/]+/[^/]+)/[0-9a-f]{40}/", url)[1] in notice
    assert (len(words(SOURCES["words"])), len(sounds), len(rooms)) == (2413, 61, 27)


def test_every_file_of_weights_is_in_the_notice():
    shipped = {path.name for path in bundled("models").iterdir()} - {"manifest.toml"}
    assert [name for name in shipped if f"models/{name}" not in bundled("NOTICE").read_text()] == []
