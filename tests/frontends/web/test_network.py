import socket

import ifaddr
import pytest

from voicegame.frontends.web import network
from voicegame.frontends.web.limits import Allowance
from voicegame.notices import Problem


def adapters(monkeypatch, **addresses):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_the_home_network_comes_first_and_nothing_public_or_virtual_is_used(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="10.0.0.7",
        ppp0="11.0.0.1",
        eth1="169.254.3.4",
        wlan0="192.168.1.20",
        wlan1=("fe80::1", 0, 1),
    )
    assert network.lan_addresses() == ["192.168.1.20", "10.0.0.7"]


@pytest.mark.parametrize(
    ("name", "address"), [("br-lan", "192.168.1.1"), ("eth0", "100.64.0.9"), ("eth0", "169.254.3.4")]
)
def test_any_local_address_will_do_when_there_is_nothing_better(monkeypatch, name, address):
    adapters(monkeypatch, lo="127.0.0.1", **{name: address})
    assert network.lan_addresses() == [address]


def test_no_network_is_a_problem(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="11.0.0.1")
    with pytest.raises(Problem, match="no address on a home network"):
        network.lan_addresses()


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server((network.LOOPBACK, 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(network, "USUAL_PORT", taken)
        with network.listening([network.LOOPBACK], None) as (ours,):
            assert taken < ours.getsockname()[1] < taken + 50
        with pytest.raises(Problem, match=f"port {taken}: .*in use"), network.listening([network.LOOPBACK], taken):
            pass


@pytest.mark.parametrize("port", [-1, 65536])
def test_a_port_out_of_range_is_a_problem(port):
    with pytest.raises(Problem, match="is not a port"), network.listening([network.LOOPBACK], port):
        pass


def test_an_allowance_comes_back_with_time_but_never_grows():
    allowance = Allowance(2, 10.0)
    assert [allowance.take(now) for now in (0, 0, 0, 9, 11, 11)] == [True, True, False, False, True, False]
    assert [allowance.take(999) for _ in range(3)] == [True, True, False]
