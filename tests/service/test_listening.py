import pytest

from anaphora.service import listening


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
def test_loopback_needs_no_token(host):
    assert listening.access_for(host, None, ()).token is None


@pytest.mark.parametrize(("host", "names"), [("0.0.0.0", ()), ("", ()), ("::1", ["lab.example"])])
def test_whatever_others_can_reach_gets_a_fresh_token(host, names):
    one, other = (listening.access_for(host, None, names).token for _ in range(2))
    assert len(one) >= 32
    assert one != other
