"""The server, over real connections on loopback."""

import asyncio
import re
import socket
import subprocess
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import aiohttp
import pytest

from tests.frontends.web.tables import LAN, PATIENCE, need_second_loopback, served, until
from tests.program import COMMAND, run
from tests.sitting import first_state
from voicegame.frontends.web import limits
from voicegame.host.events import Heard
from voicegame.language.forbidden import forbidden_in

PHONE = "127.0.0.3"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.fixture
def game(tmp_path):
    with served(tmp_path, first_state("guess-who"), lan=True) as game:
        yield game


def request(port, path="/", body=None, to="127.0.0.1", source="127.0.0.1", **headers):
    connection = HTTPConnection(to, port, timeout=PATIENCE, source_address=(source, 0))
    headers = {"Origin": f"http://{headers.get('Host', f'{to}:{port}')}", **headers}
    connection.request("GET" if body is None else "POST", path, body, {k: v for k, v in headers.items() if v})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def enter(port, code="", **how):
    return request(port, "/enter", code, **how).headers["Set-Cookie"].partition(";")[0]


def live(port, talk):
    """Runs `talk` with an open table page."""

    async def main():
        origin = f"http://127.0.0.1:{port}"
        async with (
            asyncio.timeout(PATIENCE),
            aiohttp.ClientSession(headers={"Cookie": enter(port)}) as session,
            session.ws_connect(f"{origin}/live/table", origin=origin) as page,
        ):
            return await talk(page)

    return asyncio.run(main())


def test_without_lan_it_listens_on_localhost_only(tmp_path, capsys):
    need_second_loopback()
    with served(tmp_path, first_state("guess-who")) as game:
        assert game.invitation == ""
        assert capsys.readouterr().err == f"The table page is at {game.url}\n"
        assert request(game.port).status == 200
        with pytest.raises(ConnectionRefusedError):
            request(game.port, to=LAN)
    assert game.table.watchers == []
    with pytest.raises(ConnectionRefusedError):
        request(game.port)


def test_the_invitation_is_spoken_digit_by_digit(game):
    assert "1 2 7 dot 0 dot 0 dot 2" in game.invitation
    assert re.sub(r"\D", "", game.invitation) == f"127002{game.port}{game.code}"
    assert not forbidden_in(game.invitation)


def test_pages_carry_a_strict_policy_and_nothing_of_the_game(game):
    for path, how, role in (("/", {}, "table"), ("/", {"to": LAN}, "phone"), ("/table", {"to": LAN}, "table")):
        page = request(game.port, path, **how)
        assert f'data-role="{role}"' in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert game.code not in page.text
    for path in ("/static/../room.py", "/static/..%2Froom.py", "/static/page.html", "/nothing"):
        assert request(game.port, path).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost:1"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": ""},
    ],
)
def test_other_sites_are_refused_even_with_a_pass(game, headers):
    cookie = enter(game.port)
    assert request(game.port, "/live/table", Cookie=cookie, **UPGRADE).status == 101
    assert request(game.port, "/live/table", Cookie=cookie, **UPGRADE, **headers).status == 403
    assert request(game.port, "/enter", game.code, **headers).status == 403
    assert request(game.port, **headers).status == (200 if headers == {"Origin": ""} else 403)


def test_another_machine_needs_the_code(game):
    phone = {"to": LAN, "source": PHONE}
    for claim in ({}, {"Host": f"localhost:{game.port}"}, {"X-Forwarded-For": "127.0.0.1"}):
        assert request(game.port, "/enter", "", **phone, **claim).status == 403
        for role in ("table", "phone"):
            assert request(game.port, f"/live/{role}", **phone, **claim, **UPGRADE).status == 403
    assert request(game.port, "/live/phone", Cookie=f"voicegame-{game.port}=x", **phone, **UPGRADE).status == 403
    cookie = enter(game.port, game.code, **phone)
    assert request(game.port, "/live/phone", Cookie=cookie, **phone, **UPGRADE).status == 101
    assert request(game.port, "/enter", "1" * 5000, **phone).status == 413
    statuses = [request(game.port, "/enter", "x", **phone).status for _ in range(9)]
    assert (statuses[0], statuses[-1]) == (403, 429)
    # A phone that is already in is not shut out with the guesser.
    assert enter(game.port, Cookie=cookie, **phone) == cookie


def test_connections_are_bounded(game):
    with ExitStack() as stack:
        for _ in range(limits.CONNECTIONS_EACH):
            stack.enter_context(socket.create_connection((LAN, game.port), PATIENCE, (PHONE, 0)))
        with pytest.raises(ConnectionError):
            request(game.port, to=LAN, source=PHONE)
        assert request(game.port).status == request(game.port, to=LAN, source="127.0.0.4").status == 200


def test_a_silent_connection_is_dropped_but_a_live_page_is_not(game, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTION_SECONDS", 1.5)

    async def talk(page):
        with socket.create_connection(("127.0.0.1", game.port), PATIENCE) as silent, suppress(ConnectionResetError):
            assert silent.recv(1) == b""
        await page.send_json({"say": "help"})
        until(lambda: game.events)

    live(game.port, talk)
    assert game.events == [Heard("help")]


def test_one_pass_opens_only_so_many_pages(game, monkeypatch):
    monkeypatch.setattr(limits, "PAGES_EACH", 0)
    cookie = enter(game.port)
    assert request(game.port, "/live/table", Cookie=cookie, **UPGRADE).status == 503
    assert "Too many pages" in request(game.port, "/enter", "", Cookie=cookie).text


def test_a_crowd_of_phones_does_not_shut_out_the_table_page(game, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 0)
    assert request(game.port, "/enter", game.code, to=LAN, source=PHONE).status == 503
    assert live(game.port, lambda page: page.receive_json())["owner"]


@pytest.mark.parametrize("messages", [["x" * 5000], ["x"] * 500], ids=["large", "many"])
def test_a_flood_closes_that_page_and_the_game_goes_on(game, messages):
    async def flood(page):
        with suppress(ConnectionError):
            for message in messages:
                await page.send_str(message)
        return [message async for message in page]

    assert len(live(game.port, flood)) < 100
    assert game.events == []
    assert live(game.port, lambda page: page.receive_json())["view"]["status"] == "Your turn to ask"


def test_a_garbled_request_prints_nothing(game, capfd, caplog):
    capfd.readouterr()
    for garbage in (b"\x16\x03\x01 hello\r\n\r\n", b"GET / HTTP/1.1\r\nHost: \xff\r\nCookie: =;=\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", game.port), PATIENCE) as connection:
            connection.sendall(garbage)
            assert re.match(rb"HTTP/1.. 40[03]", connection.recv(99))
    assert (capfd.readouterr().err, caplog.records) == ("", [])


def test_the_command_plays_from_the_page_and_shows_the_reveal_before_it_exits():
    command = [*COMMAND, "play", "guess-who", "--text", "--web", "--port", "0"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    async def talk(page):
        first = await page.receive_json()
        while "guess_who" not in first["view"]:
            first = await page.receive_json()
        await page.send_json({"say": f"Is it {first['view']['guess_who']['sides'][0]['up'][0]}?"})
        await page.send_json({"say": "final answer"})
        return [message.json() async for message in page][-1]

    with subprocess.Popen(command, text=True, **pipes) as program:
        try:
            last = live(int(re.search(r":(\d+)/", program.stderr.readline())[1]), talk)
            assert (program.wait(PATIENCE), program.stderr.read()) == (0, "")
        finally:
            program.kill()
    assert last["ended"]
    assert all(side["card"] for side in last["view"]["guess_who"]["sides"])


def test_the_command_names_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        done = run("--text", "--web", "--port", other.getsockname()[1])
    assert done.returncode == 2
    assert re.fullmatch(r"voicegame: The table page can't use port \d+: .*\n", done.stderr)
