import pytest

from tests.slow.support import run


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """The demo, on two cores and with no profile."""
    folder = tmp_path_factory.mktemp("plain")
    run(folder)
    assert "| AVG_filter |" in (folder / "reports/demo/li2021-table5.md").read_text()
    return folder
