import pytest


@pytest.mark.parametrize("command", [(), ("resolve",), ("convert",)])
def test_a_flag_is_not_shown_to_take_a_value(cli, command):
    shown = cli(*command, "--help").out
    assert "Show this message" in shown and "bool" not in shown.lower()
