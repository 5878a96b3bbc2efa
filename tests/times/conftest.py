import pytest

from step import Document
from step.studies.time_scoring import with_found_times


@pytest.fixture(scope="session")
def times():
    """The times of a text, by default one written on Wednesday 13 March 2024."""

    def find(text, date="2024-03-13"):
        return with_found_times([Document(text, date=date)])[0].times

    return find


@pytest.fixture(scope="session")
def values(times):
    return lambda *arguments, **options: [time.value for time in times(*arguments, **options)]
