import ifaddr
import pytest

from lanfox.errors import UsageError
from lanfox.net import interfaces
from lanfox.net.interfaces import Kind


@pytest.fixture(autouse=True)
def busy_laptop(monkeypatch):
    adapters = {
        "lo": [("::1", 0, 0), "127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "utun3": ["10.8.0.2"],
        "eth0": ["169.254.7.7"],
        "Wi-Fi": [("fe80::5", 0, 3), ("fd00::5", 0, 0), "192.168.1.5"],
    }
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def chosen(wanted):
    return [str(each.ip) for each in interfaces.require(wanted)]


def test_the_wifi_comes_first_and_ipv6_last():
    assert chosen(None) == ["192.168.1.5", "169.254.7.7", "10.8.0.2", "172.17.0.1", "fd00::5"]


def test_an_interface_is_chosen_by_name_or_address():
    assert chosen("wi-fi") == ["192.168.1.5", "fd00::5"]
    assert chosen(" 10.8.0.2") == ["10.8.0.2"]
    assert chosen("Loopback") == ["127.0.0.1"]
    assert [interfaces.is_confined(wanted) for wanted in ("lo", "::1", "utun3", None)] == [1, 1, 0, 0]


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(UsageError, match=r'no interface "wlan9"\. Choose .*Wi-Fi \(192.168.1.5\)'):
        chosen("wlan9")


def test_a_laptop_with_no_network_is_left_with_loopback():
    offline = [each for each in interfaces.scan() if each.kind is Kind.LOOPBACK]
    assert [str(each.ip) for each in interfaces.select(offline, None)] == ["127.0.0.1"]


def test_an_address_may_have_the_dots_of_any_keyboard():
    assert chosen("１９２。168。1。5") == ["192.168.1.5"]
