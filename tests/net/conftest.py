import pytest

from seats import Hosted


@pytest.fixture
def hosted():
    tables = []

    def host(arena, **settings):
        tables.append(Hosted(arena, **settings))
        return tables[-1]

    yield host
    for table in tables:
        table.close()
