import pytest


@pytest.fixture
def visit(visit):
    """A browser gets back the files of a tab that it closed, so each test is another browser."""
    pages = []

    def open_page(*arguments, **query):
        pages.append(visit(*arguments, **query))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.clear_cookies()
