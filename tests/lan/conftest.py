from contextlib import ExitStack

import pytest

from tests.lan import harness


@pytest.fixture
def virtual_lan(tmp_path):
    """Call it with the number of hosts."""
    if reason := harness.why_unavailable():
        pytest.skip(reason)
    with ExitStack() as lans:

        def build(size, firewalls=False):
            if firewalls and (reason := harness.why_no_firewall()):
                pytest.skip(reason)
            lan = lans.enter_context(harness.VirtualLan(size, tmp_path))
            lans.callback(lambda: print(*(process.evidence() for process in lan.processes), sep="\n"))
            return lan

        yield build
