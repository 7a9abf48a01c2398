"""A test case that plays the games of hunch.html."""

from browser import SOURCE, BrowserTest
from selenium.webdriver import Keys

PAGE = SOURCE / "build/web/hunch.html"


class GameTest(BrowserTest):
    def tearDown(self):
        self.evaluate("(() => { try { localStorage.clear(); } catch {} })()")
        super().tearDown()

    def visit(self, address):
        """Loads the page afresh, which a new fragment alone would not do."""
        self.browser.get("about:blank")
        self.browser.get(f"{PAGE.as_uri()}#{address}")
        self.settle()

    def settle(self):
        """Waits until the core has answered all that it was asked."""
        self.wait_until(lambda: self.evaluate("document.querySelector('[aria-busy=false]')"))

    def reload(self):
        self.browser.refresh()
        self.settle()

    def click(self, selector):
        self.click_at(self.middle_of(self.find(selector)))
        self.settle()

    def enter(self, line):
        self.press(line, Keys.ENTER)
        self.settle()

    def shows(self, selector):
        return self.find(selector).is_displayed()

    def await_screen(self, selector):
        self.wait_until(lambda: self.shows(selector))
        self.settle()
