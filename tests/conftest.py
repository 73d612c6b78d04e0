import os

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the saves of whoever runs it."""
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is `live` if it needs PulseAudio, and `slow` if it is live, or needs a browser or a speech model."""
    for item in items:
        if any("PulseAudio" in mark.kwargs.get("reason", "") for mark in item.iter_markers("skipif")):
            item.add_marker("live")
        if item.get_closest_marker("live") or {"chromium", "recogniser", "recognise"} & {*item.fixturenames}:
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test means a broken set-up."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
