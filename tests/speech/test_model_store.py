"""The store against a publisher on loopback."""

import errno
import hashlib
import io
import os
import random
import shutil
import ssl
import subprocess
import threading
import zipfile
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from voicegame.commands.models import models
from voicegame.folders import models_folder
from voicegame.notices import Problem
from voicegame.speech.models import download, manifest, model_store
from voicegame.speech.models.manifest import Model, Source

WEIGHTS = random.Random(0).randbytes(2_000_000)
SHIPPED = manifest.catalogue()


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("model-0.15/am/final.mdl", b"acoustics")
        archive.writestr("model-0.15/conf/model.conf", b"settings")
    return buffer.getvalue()


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = server.files.get(self.path[1:])
        server.requests.append((self.path, self.headers["Range"]))
        if body is None:
            self.send_error(404)
            return
        server.before_reply()
        if server.instead:
            status, headers, page = server.instead.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(page)
            return
        start = int(self.headers["Range"][6:].partition("-")[0]) if self.headers["Range"] and server.resumes else 0
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        # The game hangs up on a publisher that stalls.
        with suppress(ConnectionError):
            self.wfile.write(body[start : server.breaks_at][: server.at_a_time])

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Publisher)
    server.files = {"voice.onnx": WEIGHTS, "voice.json": b"{}", "model.zip": zipped()}
    server.requests, server.resumes, server.breaks_at, server.before_reply = [], True, None, lambda: None

    server.at_a_time = None
    server.waits, server.instead = [], []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=server.waits.append))

    def model(name, kind, *files):
        url = f"http://127.0.0.1:{server.server_port}/"
        sources = (Source(f, url + f, len(server.files[f]), hashlib.sha256(server.files[f]).hexdigest()) for f in files)
        return Model(name, f"Test {name}", "Us", "MIT", kind, tuple(sources))

    server.model = model
    server.catalogue = {"voice": model("voice", "plain", "voice.onnx", "voice.json")}
    server.catalogue["ear"] = model("ear", "zip", "model.zip")
    monkeypatch.setattr(manifest, "catalogue", lambda: server.catalogue)
    monkeypatch.setenv("VOICEGAME_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def fetch(name="voice"):
    return model_store.ensure(name, lambda line: None)


def refusal(name="voice"):
    with pytest.raises(Problem) as caught:
        fetch(name)
    assert not model_store.is_installed(name)
    return caught.value


def test_a_lacking_model_is_announced_fetched_and_then_left_alone(publisher, capsys):
    said = []
    assert not model_store.is_installed("voice")
    folder = model_store.ensure("voice", said.append)
    assert (folder / "voice.onnx").read_bytes() == WEIGHTS
    assert said == ["Downloading Test voice, 2 megabytes. This happens only once."]
    assert capsys.readouterr().err.splitlines() == [f"Test voice: {n}% of 2 MB" for n in (25, 50, 75, 100)]
    publisher.requests.clear()
    assert model_store.ensure("voice", said.append) == folder
    assert len(said) == 1 and publisher.requests == []


def test_an_archive_is_unpacked_without_its_top_folder(publisher):
    assert (fetch("ear") / "am/final.mdl").read_bytes() == b"acoustics"


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_carries_on_later(publisher, resumes):
    publisher.breaks_at = 10 * 2**16
    assert refusal().key == "models.no_network"
    publisher.breaks_at, publisher.resumes = None, resumes
    publisher.requests.clear()
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS
    assert publisher.requests[0] == ("/voice.onnx", "bytes=655360-")


def test_a_download_that_keeps_breaking_goes_on_for_as_long_as_it_gains(publisher):
    publisher.at_a_time = 150_000
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS
    assert len(publisher.requests) > 12


def test_a_mirror_stands_in_for_the_hub(publisher, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{publisher.server_port}")
    monkeypatch.setattr(download, "_HUB", "http://127.0.0.1:1")
    voice = publisher.catalogue["voice"]
    files = tuple(replace(source, url=f"{download._HUB}/{source.name}") for source in voice.files)
    publisher.catalogue["voice"] = replace(voice, files=files)
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_that_is_not_trusted_is_named(publisher, tmp_path):
    pem = tmp_path / "own.pem"
    command = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=own",
        "-keyout",
        pem,
        "-out",
        pem,
    ]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        voice = publisher.catalogue["voice"]
        source = replace(voice.files[0], url=f"https://127.0.0.1:{server.server_port}/voice.onnx")
        publisher.catalogue["voice"] = replace(voice, files=(source,))
        assert refusal().key == "models.certificate"
        server.shutdown()


def test_a_proxy_that_does_not_answer_is_named(publisher, monkeypatch):
    publisher.shutdown()
    publisher.server_close()
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{publisher.server_port}")
    assert refusal().key == "models.proxy"


def test_ctrl_c_leaves_nothing_half_installed(publisher):
    def interrupt(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        model_store.ensure("voice", interrupt)
    assert not (models_folder() / "voice").exists()
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS


def test_a_spoilt_partial_download_starts_again(publisher):
    partial = models_folder() / ".voice.partial/fetched"
    partial.mkdir(parents=True)
    (partial / "voice.onnx").write_bytes(b"rubbish")
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("served", "key"),
    [(WEIGHTS[::-1], "models.wrong_sum"), (b"<html>Sign in to the wifi</html>", "models.blocked")],
    ids=["altered", "short"],
)
def test_the_wrong_bytes_are_refused(publisher, served, key):
    publisher.files["voice.onnx"] = served
    assert refusal().key == key


@pytest.mark.parametrize("headers", [{"Content-Type": "text/html"}, {"Content-Length": "7"}, {}], ids=str)
def test_a_block_page_undoes_nothing_that_has_arrived(publisher, headers):
    publisher.breaks_at = 700_000
    refusal()
    publisher.breaks_at, publisher.instead = None, [(200, headers, b"Blocked")] * 3
    assert "what has arrived is kept" in str(refusal())
    publisher.instead.clear()
    publisher.requests.clear()
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS
    assert publisher.requests[0] == ("/voice.onnx", "bytes=700000-")


def test_a_busy_server_is_announced_and_waited_for_but_not_for_long(publisher):
    said, publisher.instead = [], [(429, {"Retry-After": "3600"}, b"")]
    assert "429" in str(refusal()) and publisher.waits == []
    publisher.instead = [(429, {"Retry-After": "7"}, b"")] * 2
    assert (model_store.ensure("voice", said.append) / "voice.onnx").read_bytes() == WEIGHTS
    assert publisher.waits == [7, 7]
    assert said[0] == "The server that has Test voice is busy. I'll try again in 7 seconds." != said[1]


def test_a_stall_is_announced_once_and_given_up_on(publisher, monkeypatch):
    said, over = [], threading.Event()
    monkeypatch.setattr(download, "_STALL", 0.05)
    publisher.before_reply = lambda: over.wait(10)
    with pytest.raises(Problem, match="Check the internet connection"):
        model_store.ensure("voice", said.append)
    over.set()
    assert said == ["The download of Test voice has stalled. I'm trying again."]
    assert len(publisher.waits) == 2


@pytest.mark.parametrize("content", [None, "no certificate"])
def test_a_bad_certificate_file_is_named(publisher, tmp_path, monkeypatch, content):
    if content:
        (tmp_path / "ours.pem").write_text(content)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours.pem"))
    assert refusal().key == "models.certificate_file"


def test_a_refusal_names_the_status(publisher):
    del publisher.files["voice.json"]
    assert "404" in str(refusal())


def test_with_no_network_nothing_is_promised(publisher):
    publisher.shutdown()
    publisher.server_close()
    said = []
    with pytest.raises(Problem, match="Check the internet connection"):
        model_store.ensure("voice", said.append)
    assert said == []


def test_a_full_disk_is_refused_before_the_download(publisher, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    assert refusal().key == "models.disk_full"
    assert publisher.requests == []


def test_a_disk_that_fills_up_later_loses_no_download(publisher, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert refusal().key == "models.disk_full"
    publisher.requests.clear()
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS
    assert publisher.requests == []


def test_a_folder_that_cannot_be_made_is_named(publisher):
    models_folder().write_text("a file in the way")
    assert refusal().key == "models.cannot_write"


def test_two_copies_download_once(publisher):
    started, waiting, folders = threading.Event(), threading.Event(), []
    publisher.before_reply = lambda: (started.set(), waiting.wait(10))
    first = threading.Thread(target=lambda: folders.append(fetch()))
    first.start()
    assert started.wait(10)
    folders.append(model_store.ensure("voice", lambda line: waiting.set()))
    first.join()
    assert waiting.is_set() and folders[0] == folders[1]
    assert [path for path, _ in publisher.requests] == ["/voice.onnx", "/voice.json"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / "voice.onnx").unlink(),
        lambda folder: (folder / "voice.onnx").write_bytes(WEIGHTS[:100]),
        lambda folder: (folder / "voice.onnx").write_bytes(WEIGHTS[::-1]),
        lambda folder: (folder / "receipt.json").write_text("[1"),
    ],
    ids=["gone", "cut short", "same size", "receipt"],
)
def test_damage_names_its_cure_and_the_cure_works(publisher, harm):
    folder = fetch()
    harm(folder)
    if (folder / "voice.onnx").exists():
        os.utime(folder / "voice.onnx", (1, 1))
    assert "Run 'voicegame models' to repair it" in str(refusal())
    models([], fetch=False, everything=False)
    assert (fetch() / "voice.onnx").read_bytes() == WEIGHTS


def test_starting_reads_a_copied_model_once_and_an_untouched_one_never(publisher, monkeypatch):
    folder, hashed, sha256 = fetch(), [], model_store.sha256
    monkeypatch.setattr(model_store, "sha256", lambda path: hashed.append(path.name) or sha256(path))
    fetch()
    assert hashed == []
    os.utime(folder / "voice.onnx", (1, 1))
    fetch()
    fetch()
    assert hashed == ["voice.onnx"]


def test_a_new_manifest_replaces_the_old_model(publisher):
    fetch()
    publisher.files["voice.onnx"] = b"newer"
    publisher.catalogue["voice"] = publisher.model("voice", "plain", "voice.onnx")
    assert (fetch() / "voice.onnx").read_bytes() == b"newer"


def test_the_old_model_is_played_with_while_the_new_one_cannot_be_had(publisher):
    fetch()
    publisher.files["voice.onnx"] = b"newer"
    publisher.catalogue["voice"] = publisher.model("voice", "plain", "voice.onnx")
    del publisher.files["voice.onnx"]
    told = []
    assert (model_store.usable("voice", told.append) / "voice.onnx").read_bytes() == WEIGHTS
    assert "older one" in told[-1]
    (models_folder() / "voice/voice.onnx").write_bytes(b"damaged")
    with pytest.raises(Problem, match="404"):
        model_store.usable("voice", told.append)


def test_a_checkpoint_that_will_not_convert_gets_one_line(publisher):
    publisher.catalogue["voice"] = publisher.model("voice", "whisper", "voice.json")
    assert refusal().key == "models.cannot_prepare"


def test_the_command_lists_without_fetching_and_fetches_by_name(publisher, capsys):
    models([], fetch=False, everything=False)
    assert capsys.readouterr().out.count("not installed") == 2 and publisher.requests == []
    models(["ear"], fetch=False, everything=False)
    assert model_store.is_installed("ear") and not model_store.is_installed("voice")
    with pytest.raises(Problem, match="no model called nose"):
        models(["nose"], fetch=True, everything=False)


def test_one_model_that_cannot_be_had_does_not_stop_the_rest(publisher):
    del publisher.files["voice.onnx"]
    with pytest.raises(Problem, match="Test voice"):
        models([], fetch=True, everything=True)
    assert model_store.is_installed("ear")


def test_every_shipped_source_is_pinned_and_has_a_sum():
    for source in (source for model in SHIPPED.values() for source in model.files):
        assert source.url.startswith("https://") and "/main/" not in source.url
        assert len(bytes.fromhex(source.sha256)) == 32


def test_a_model_is_made_afresh_when_the_games_tuning_of_it_changes(publisher):
    publisher.catalogue["voice"] = replace(publisher.catalogue["voice"], tuning="whisper-tuning.npz")
    fetch()
    assert model_store.is_installed("voice")
    publisher.catalogue["voice"] = replace(publisher.catalogue["voice"], tuning="whisper-light-tuning.npz")
    assert not model_store.is_installed("voice")
    fetch()
    assert model_store.is_installed("voice")


def test_a_model_from_before_the_second_look_is_fetched_again(publisher):
    fetch()
    publisher.catalogue["voice"] = replace(publisher.catalogue["voice"], stock=True)
    assert not model_store.is_installed("voice")
