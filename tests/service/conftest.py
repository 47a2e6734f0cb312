import pytest
from fastapi.testclient import TestClient

from anaphora.api.options import Options
from anaphora.service.app import create_api
from anaphora.service.engines import Engines
from anaphora.service.guard import Access


@pytest.fixture
def client():
    app = create_api(Engines(Options()), Access())
    with TestClient(app, base_url="http://127.0.0.1:8003") as client:
        yield client
