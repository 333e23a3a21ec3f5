import pytest
from hypothesis import settings

pytest_plugins = ["pytester"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _without_the_books_data(monkeypatch):
    monkeypatch.delenv("ML_DATA_DIR", raising=False)
