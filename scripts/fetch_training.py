"""Fetches what `scripts/train.py` needs from its publishers, as `scripts/hearing/sources.toml` lists it.

    uv run scripts/fetch_training.py DATA_FOLDER

It downloads 3 GB into DATA_FOLDER/downloads, which can be deleted afterwards.
"""

import argparse
import hashlib
import io
import sys
import tarfile
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2
import numpy as np
import soundfile
import soxr

RATE = 16_000
SOURCES = tomllib.loads((Path(__file__).parent / "hearing/sources.toml").read_text(encoding="utf-8"))
_SENTENCES_EACH = 20

Sources = dict[str, Any]


class Unfit(Exception):
    """What a publisher gave is not what the list pins."""


@dataclass(frozen=True)
class Row:
    path: str
    group: str
    speaker: str
    text: str


def fetch(data: Path, sources: Sources) -> None:
    _rooms(data, sources["rooms"])
    for clip, address in household_sounds(sources["household"]).items():
        _write(data / f"training/noise/{clip}.flac", _sound(_download(data, address).read_bytes()))
    music = sources["music"]
    _write(data / "speech/noise/jazz_music.flac", _sound(_download(data, music["url"], music["sha256"]).read_bytes()))
    rows = sorted((*_sentences(data, sources["sentences"]), *_words(data, sources["words"])), key=lambda row: row.path)
    lines = ("\t".join((row.path, row.group, row.speaker, row.text)) for row in rows)
    # Last, so that a fetch that broke off can't be trained on.
    (data / "training/manifest.tsv").write_text("\n".join(("path\tset\tspeaker\ttext", *lines, "")), encoding="utf-8")


def household_sounds(source: Sources) -> dict[str, str]:
    return {
        f"{kind}_{clip}": source["url"].format(clip=clip, number=number)
        for kind, (number, clips) in source["clips"].items()
        for clip in clips.split()
    }


def words(source: Sources) -> dict[str, Row]:
    """By each one's path in the archive."""
    return {
        f"{word}/{speaker}_nohash_{take}.wav": Row(
            f"words/{word}_{speaker}_{take}.flac", "words", f"sc-{speaker}", word
        )
        for speaker, said in source["speakers"].items()
        for word, takes in (entry.split(":") for entry in said.split())
        for take in takes.split(",")
    }


def _words(data: Path, source: Sources) -> Iterator[Row]:
    rows, noises = words(source), source["noises"]
    found = dict(_members(data, source, lambda name: name in rows or name in noises))
    if lacking := sorted({*rows, *noises} - found.keys()):
        raise Unfit(f"{source['url']} lacks {lacking[0]}")
    for name, noise in noises.items():
        _write(data / f"speech/noise/{noise}.flac", _sound(found[name]))
    for name, row in rows.items():
        _write(data / "training" / row.path, _sound(found[name]))
        yield row


def _sentences(data: Path, source: Sources) -> Iterator[Row]:
    groups = {speaker: group for group in ("children", "adults") for speaker in source[group].split()}

    def speaker_of(name: str) -> str:
        return Path(name).parent.name.removeprefix("SPEAKER")

    def is_text(name: str) -> bool:
        return name.endswith(("train/text", "test/text"))

    found = dict(_members(data, source, lambda name: is_text(name) or speaker_of(name) in groups))
    texts = dict(line.split(None, 1) for name in filter(is_text, found) for line in found[name].decode().splitlines())
    for speaker, group in groups.items():
        clips = [name for name in found if speaker_of(name) == speaker and Path(name).stem in texts]
        if len(clips) != _SENTENCES_EACH:
            raise Unfit(f"{source['url']} has {len(clips)} sentences by speaker {speaker}")
        for name in clips:
            row = Row(f"{group}/{Path(name).stem}.flac", group, f"so-{speaker}", texts[Path(name).stem].strip().lower())
            _write(data / "training" / row.path, _sound(found[name]))
            yield row


def _rooms(data: Path, source: Sources) -> None:
    """Each response starts with the direct sound, and lasts a second at most."""
    for name, path in source["files"].items():
        response = _sound(_download(data, source["url"] + quote(path)).read_bytes())
        start = max(0, int((np.abs(response) > np.abs(response).max() / 5).argmax()) - RATE // 1000)
        for folder in ("training", "speech") if name in source["set_aside"] else ("training",):
            _write(data / folder / f"rooms/{name}.flac", response[start : start + RATE] * 0.9 / np.abs(response).max())


def _members(data: Path, source: Sources, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(_download(data, source["url"], source["sha256"]), "r|gz") as archive:
        for member in archive:
            if wanted(name := member.name.removeprefix("./")) and (file := archive.extractfile(member)):
                yield name, file.read()


def _download(data: Path, url: str, sha256: str = "") -> Path:
    """With no sum, the address names a commit, which pins the file as well."""
    path = data / "downloads" / hashlib.sha256(url.encode()).hexdigest()[:16]
    if not path.exists():
        print(url, file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft, digest = path.with_suffix(".part"), hashlib.sha256()
        with httpx2.stream("GET", url, follow_redirects=True, timeout=60) as reply, draft.open("wb") as file:
            for block in reply.raise_for_status().iter_bytes():
                file.write(block)
                digest.update(block)
        if sha256 and digest.hexdigest() != sha256:
            raise Unfit(f"{url} does not match its checksum")
        draft.replace(path)
    return path


def _sound(file: bytes) -> np.ndarray:
    audio, rate = soundfile.read(io.BytesIO(file), dtype="float32", always_2d=True)
    return soxr.resample(audio.mean(axis=1), rate, RATE)


def _write(path: Path, audio: np.ndarray) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, audio.clip(-1, 1), RATE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    try:
        fetch(parser.parse_args().data, SOURCES)
    except (Unfit, httpx2.HTTPError, OSError) as error:
        sys.exit(f"The fetch stopped: {error}\nFinished downloads are kept for the next run.")


if __name__ == "__main__":
    main()
