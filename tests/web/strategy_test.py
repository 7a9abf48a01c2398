"""The page that walks a strategy."""

from browser import SOURCE, BrowserTest
from selenium.webdriver.common.keys import Keys


def answer(secret, guess):
    """The label of the button that a player with this secret would press."""
    bulls = sum(a == b for a, b in zip(secret, guess))
    cows = sum(min(secret.count(s), guess.count(s)) for s in set(secret)) - bulls
    return f"{bulls} bull{'s' * (bulls != 1)}, {cows} cow{'s' * (cows != 1)}"


class StrategyTest(BrowserTest):
    def click_answer(self, label, count=1):
        self.click_at(self.middle_of(self.find(f'[aria-label="{label}"]')), count)

    def open_walker(self, tree):
        self.program("hunch-sim", "verify", SOURCE / f"results/trees/{tree}.tree", "--out", ".")
        self.emulate(phone=True, size=(390, 720))
        self.open("verify_strategy.html")

    def play(self, secret):
        """Answers until the page has won, and returns its guesses."""
        guesses = []
        while self.find_all("#answers button:enabled"):
            guesses.append(self.text("#guess"))
            self.click_answer(answer(secret, guesses[-1]))
        return guesses

    def test_it_plays_the_lines_of_the_tree_file_and_counts_what_is_left(self):
        rules = ["--digits", "3", "--alphabet", "RGB", "--repeats", "all"]
        self.program("hunch-sim", "optimal", *rules, "--tree", "tree", "--out", ".")
        self.open("index.html")
        self.find('a[href="optimal_strategy.html"]').click()
        lines = [line.split(",") for line in (self.folder / "tree").read_text().split()]
        for line in lines[::5]:
            self.assertEqual(self.text("#left"), "27 secrets left")
            self.assertEqual(self.play(line[-1]), line)
            self.assertEqual(self.text("#left"), f"Found with guess {len(line)}")
            self.assertEqual(len(self.find_all("#history li")), len(line))
            self.find("#restart").click()

    def test_undo_and_the_keyboard_work_on_a_phone(self):
        self.open_walker("4-digits")
        self.assert_fits_the_window()
        self.assertFalse(self.find("#undo").is_enabled())
        self.assertEqual(len(self.find_all("#answers button:not(.dead)")), 14)
        self.find('[aria-label="0 bulls, 1 cow"]').click()
        second = self.text("#now")
        self.assertIn("1,440 secrets left", second)
        self.browser.switch_to.active_element.send_keys(Keys.ENTER)
        self.assertEqual(self.text("#prompt"), "Guess 3")
        self.find("#undo").click()
        self.assertEqual(self.text("#now"), second)

    def test_five_digits_make_a_small_page(self):
        self.program("hunch-sim", "verify", SOURCE / "results/trees/5-digits.tree", "--out", ".")
        self.assertLess((self.folder / "verify_strategy.html").stat().st_size, 1_000_000)
        self.open("verify_strategy.html")
        self.assertEqual(self.text("#left"), "30,240 secrets left")
        self.assertEqual(self.play("90817")[-1], "90817")

    def test_controls_stay_put_and_one_gesture_is_one_answer(self):
        self.open_walker("4-digits")
        places = [button.rect for button in self.find_all("button")]
        for count in (1, 2):
            self.click_answer("0 bulls, 1 cow", count)
        self.assertEqual(self.text("#prompt"), "Guess 2")
        self.tap_at(self.middle_of(self.find('[aria-label="0 bulls, 2 cows"]')))
        self.wait_until(lambda: self.text("#prompt") != "Guess 2")
        self.assertEqual(self.text("#prompt"), "Guess 3")
        self.assertEqual([button.rect for button in self.find_all("button")], places)
        undo = self.middle_of(self.find("#undo"))
        for count in (1, 2, 3):
            self.click_at(undo, count)
        self.assertEqual(self.text("#left"), "5,040 secrets left")

    def test_a_double_tap_is_one_answer_where_taps_are_not_counted(self):
        self.open_walker("4-digits")
        self.tap_uncounted_at(self.middle_of(self.find('[aria-label="0 bulls, 1 cow"]')), 0, 0.2)
        self.assertEqual(self.text("#prompt"), "Guess 2")
        self.press(Keys.ENTER)
        self.assertEqual(self.text("#prompt"), "Guess 3")

    def test_a_walk_outlasts_a_reload_and_a_visit_to_the_report(self):
        self.open_walker("4-digits")
        self.click_answer("1 bull, 1 cow")
        self.click_answer("0 bulls, 2 cows")
        now = self.text("#now")
        self.browser.refresh()
        self.assertEqual(self.text("#now"), now)
        self.find("a").click()
        self.wait_until(lambda: self.find_all("h2:target"))
        self.browser.back()
        self.assertEqual(self.text("#now"), now)
        self.assertEqual(len(self.find_all("#history li")), 2)

    def test_a_dead_end_is_explained_and_is_no_answer(self):
        self.open_walker("4-digits-repeats-guesses")
        self.assertIn("0123456789", self.text("small"))
        self.click_answer("0 bulls, 0 cows")
        now = self.text("#now")
        dead = self.find("#answers .dead").get_dom_attribute("aria-label")
        self.click_answer(dead)
        self.assertIn(dead, self.text("#dead-end"))
        self.assertEqual(self.text("#now"), now)
        self.find("#undo").click()
        self.assertEqual(self.text("#dead-end"), "")
