import pytest

from lanfox.app import application
from lanfox.cli import console, main, watch
from lanfox.p2p.finder import Listing
from lanfox.table.events import Watching
from tests.ui.fakes import FakeService
from tests.ui.stage.audience import whole_game


def listing(host, started=False):
    return Listing(f"{host}'s table", "forest", host, "10.0.0.7", 2, 2, None, started)


@pytest.fixture
def service(monkeypatch):
    service = FakeService(name=None)
    service.table.send(Watching("Ada's table", False), *whole_game("outfoxed", ("Ada", "Ben")), None)
    monkeypatch.setattr(watch, "open_app", lambda _: service.app)
    monkeypatch.setattr(application, "ANSWERING_TIME", 0)
    monkeypatch.setattr(application, "LOOKING_TIME", 0)
    return service


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--stage --plain", 2, "just one of"),
        ("--stage --json", 2, "just one of"),
        ("--stage", 1, "Use --plain instead"),
        ("--speak", 1, "--speak needs the program"),
    ],
)
def test_what_cannot_work_is_refused_before_any_table_is_sought(
    service, flags, status, said, capsys, monkeypatch
):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(console, "is_interactive", lambda: False)
    assert main(["watch", *flags.split()]) == status
    assert said in capsys.readouterr().err and not service.entered


def test_a_named_table_is_watched_with_no_name_asked(service, capsys):
    assert main(["watch", "Ada's", "table", "--json"]) == 0
    assert [(how, listing.table) for how, listing in service.entered] == [("watch", "Ada's table")]
    assert '"event": "result"' in capsys.readouterr().out


def test_the_only_table_is_watched_though_it_has_started(service):
    service.listings.put_nowait([only := listing("Ada", started=True)])
    assert (main(["watch", "--json"]), service.entered) == (0, [("watch", only)])


def test_of_several_tables_none_is_guessed(service, capsys):
    service.listings.put_nowait([listing("Ada", started=True), listing("Ben")])
    assert (main(["watch", "--json"]), service.entered) == (1, [])
    assert "Ada's table at 10.0.0.7 or Ben's table at" in capsys.readouterr().err
