import os

import pytest

from tests import program


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the saves of whoever runs it."""
    monkeypatch.setenv("VOICEGAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is `slow` if it starts PulseAudio, a browser, a recogniser or the game."""
    for item in items:
        aloud = any("PulseAudio" in mark.kwargs.get("reason", "") for mark in item.iter_markers("skipif"))
        heavy = {"chromium", "recogniser", "recognise"} & {*item.fixturenames}
        if aloud or heavy or _starts_the_program(item.function):
            item.add_marker("slow")


def _starts_the_program(test):
    used = [test.__globals__.get(name) for name in test.__code__.co_names]
    return any(each is program.run or each is program.COMMAND for each in used)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test means a broken set-up."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
