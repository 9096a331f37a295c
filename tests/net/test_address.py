import pytest

from lanfox.errors import UsageError
from lanfox.net.address import DEFAULT_PORT, Address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.5", "192.168.1.5", DEFAULT_PORT),
        (" 192.168.1.5:4000/ ", "192.168.1.5", 4000),
        ("HTTP://192.168.1.5:4000/", "192.168.1.5", 4000),
        ("192.168.1.5 4000", "192.168.1.5", 4000),
        ("192.168.1.5 : 4000.", "192.168.1.5", 4000),
        ("192.168.001.010", "192.168.1.10", DEFAULT_PORT),
        ("１９２．１６８．１．５：４０００", "192.168.1.5", 4000),
        ("10。77。0。1", "10.77.0.1", DEFAULT_PORT),
        ("「１０｡７７｡０｡１：４０００」。", "10.77.0.1", 4000),
        ("١٠.٧٧.٠.١", "10.77.0.1", DEFAULT_PORT),
        ("10. 77 .0 . 1", "10.77.0.1", DEFAULT_PORT),
        ("10,77,0,1", "10.77.0.1", DEFAULT_PORT),
        ("“10.77.0.1:4000”,", "10.77.0.1", 4000),
        ("lanfox join 10.77.0.1:4000", "10.77.0.1", 4000),
        ("`Lanfox tournament join '10.77.0.1'`.", "10.77.0.1", DEFAULT_PORT),
        ("$ python3 run.py watch [fd00::5]:4000", "fd00::5", 4000),
        ("FD00:0::5", "fd00::5", DEFAULT_PORT),
        ("[fd00::5]:4000", "fd00::5", 4000),
        ("[::1]", "::1", DEFAULT_PORT),
        ("fe80::1%en0", "fe80::1%en0", DEFAULT_PORT),
        ("Adas-Laptop.local.:81", "adas-laptop.local", 81),
    ],
)
def test_typing_is_forgiven(typed, host, port):
    address = Address.parse(typed)
    assert address == Address(host, port) == Address.parse(str(address))


@pytest.mark.parametrize(
    "typed",
    [
        "",
        ":4000",
        "192.168.1",
        "192.168.1.256",
        "10.0.0.1:0",
        "10.0.0.1:65536",
        "10.0.0.1:x",
        "Ada's table",
        "a..b",
        "10.77.0.1 5.6",
        "lanfox join",
    ],
)
def test_nonsense_is_a_usage_error(typed):
    with pytest.raises(UsageError):
        Address.parse(typed)


def test_a_name_has_no_ip():
    assert Address("ada.local").ip is None
    assert Address("::1").ip.is_loopback
