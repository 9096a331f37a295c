import pytest

from lanfox.cli import console, main, nearby, watch
from lanfox.table.events import Watching
from lanfox.table.ports import Listing
from tests.ui.fakes import FakeHall
from tests.ui.stage.audience import whole_game


def listing(host, started=False):
    return Listing(f"{host}'s table", "forest", host, "10.0.0.7", 2, 2, None, started)


@pytest.fixture
def hall(monkeypatch):
    hall = FakeHall(name=None)
    hall.table.send(Watching("Ada's table", False), *whole_game("outfoxed", ("Ada", "Ben")), None)
    monkeypatch.setattr(watch, "open_hall", lambda _: hall)
    monkeypatch.setattr(nearby, "SETTLING", 0)
    monkeypatch.setattr(nearby, "PATIENCE", 0)
    return hall


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--stage --plain", 2, "just one of"),
        ("--stage --json", 2, "just one of"),
        ("--stage", 1, "here, use --plain"),
        ("--speak", 1, "--speak needs the program"),
    ],
)
def test_what_cannot_work_is_refused_before_any_table_is_sought(
    hall, flags, status, said, capsys, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(console, "is_interactive", lambda: False)
    assert main(["watch", *flags.split()]) == status
    assert said in capsys.readouterr().err and not hall.entered


def test_a_named_table_is_watched_with_no_name_asked(hall, capsys):
    assert main(["watch", "Ada's", "table", "--json"]) == 0
    assert hall.entered == [("watch", "Ada's table")]
    assert '"event": "result"' in capsys.readouterr().out


def test_the_only_table_is_watched_though_it_has_started(hall):
    hall.listings.put_nowait([only := listing("Ada", started=True)])
    assert (main(["watch", "--json"]), hall.entered) == (0, [("watch", only)])


def test_of_several_tables_none_is_guessed(hall, capsys):
    hall.listings.put_nowait([listing("Ada", started=True), listing("Ben")])
    assert (main(["watch", "--json"]), hall.entered) == (1, [])
    assert "say which to watch: Ada's table (10.0.0.7) or Ben's table" in capsys.readouterr().err
