import pytest


@pytest.fixture
def on_a_phone(browser):
    """Open a page with every section unfolded; it must fit, and ask for nothing more."""

    def visit(path):
        page, asked = browser.new_page(viewport={"width": 375, "height": 700}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()]
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        return page

    return visit
