"""The page that walks a strategy."""

from browser import SOURCE, BrowserTest
from selenium.webdriver.common.keys import Keys


def answer(secret, guess):
    """The label of the button that a player with this secret would press."""
    bulls = sum(a == b for a, b in zip(secret, guess))
    cows = sum(min(secret.count(s), guess.count(s)) for s in set(secret)) - bulls
    return f"{bulls} bull{'s' * (bulls != 1)}, {cows} cow{'s' * (cows != 1)}"


class StrategyTest(BrowserTest):
    def play(self, secret):
        """Answers until the page has won, and returns its guesses."""
        guesses = []
        while self.find_all("#answers button"):
            guesses.append(self.text("#guess"))
            self.find(f'[aria-label="{answer(secret, guesses[-1])}"]').click()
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
        self.program("hunch-sim", "verify", SOURCE / "results/trees/4-digits.tree", "--out", ".")
        self.emulate(phone=True)
        self.open("verify_strategy.html")
        self.assert_fits_the_window()
        self.assertFalse(self.find("#undo").is_enabled())
        self.assertEqual(len(self.find_all("#answers button")), 14)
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
