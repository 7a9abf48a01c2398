"""Bulls and Cows in hunch.html, against the same games in a terminal."""

import json
import re

from games import GameTest
from selenium.webdriver import Keys


class BullsTest(GameTest):
    def in_terminal(self, lines, *options):
        return self.program("bulls", *options, typed="\n".join(lines) + "\n")

    def clues(self, half="#yours"):
        guesses = self.texts(f"{half} li:not(.current, .empty) .code")
        return list(zip(guesses, self.texts(f"{half} .answer")))

    def click_pegs(self, code):
        keys = dict(zip(self.texts("#keys button"), self.find_all("#keys button")))
        for symbol in code:
            self.click_at(self.middle_of(keys[symbol]))
        self.click("#enter")

    def follow_hints(self):
        """Plays the hints to the end, and returns the lines that do so in a terminal."""
        lines = []
        while self.shows("#hint"):
            self.click("#hint")
            lines += ["hint", self.find("#line").get_property("value")]
            self.enter("")
        return lines

    def download_history(self):
        self.click("#modes [data-game=hands]")
        self.await_screen("#download")
        behaviour = {"behavior": "allow", "downloadPath": str(self.folder / "saved")}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.click("#download")
        saved = self.folder / "saved/history.txt"
        self.wait_until(lambda: saved.exists() and saved.read_text().endswith("\n"))
        return saved

    def test_hints_answers_review_and_hand_are_those_of_the_terminal(self):
        self.visit("game=bulls&digits=4&seed=11")
        self.enter("0123")
        lines = ["0123", *self.follow_hints()]
        printed = self.in_terminal([*lines, "review"], "--digits", "4", "--seed", "11")
        self.assertEqual(re.findall(r"Hint: Try (\d+)", printed), lines[2::2])
        self.assertEqual(re.findall(r"(\d{4}): (\d bull.*)", printed), self.clues())
        self.assertIn(self.text("#result"), printed)
        self.assertIn(self.text("#review-summary"), printed)
        review = re.findall(r"^ *(\d) +(\d{4}) +\db \dc +\d+ +(\d{4}) +(\S+) +(.*)", printed, re.M)
        self.assertEqual(self.texts("#review td"), [cell for row in review for cell in row])
        self.reload()
        self.assertEqual(self.download_history().read_text(),
                         (self.folder / "history.txt").read_text())

    def test_mastermind_by_its_pegs_on_a_phone_and_a_history_that_bulls_reads(self):
        self.emulate(phone=True)
        self.visit("game=bulls&alphabet=RGBYOP&repeats=all&seed=2")
        self.assert_fits_the_window()
        self.assertLess(self.box(self.find("#hint"))["bottom"], 740)
        keys = self.find_all("#keys button")
        self.assertEqual(len({key.value_of_css_property("background-color") for key in keys}), 6)
        self.click_pegs("RRGB")
        self.click_at(self.middle_of(self.find("#enter")), 2)
        self.assertEqual(len(self.clues()), 1)
        self.assertIn(self.clues()[0][1], self.texts("#spoken")[0])
        self.follow_hints()
        guesses = [guess for guess, _ in self.clues()]
        self.assert_fits_the_window()
        self.click("#bulls-again")
        self.await_screen("#give-up")
        self.click("#give-up")
        self.click("#confirmed")
        history = self.download_history()
        read = json.loads(self.program("bulls", "history", "--json", "--history", history))
        self.assertEqual([read[key] for key in ("hands", "wins", "skipped_lines")], [2, 1, 0])
        self.assertEqual(read["recent"][0]["guess_list"], guesses)
        self.assertEqual([hand["index"] for hand in read["recent"]], [1, 2])

    def test_bad_input_gets_the_terminals_message_and_a_reload_loses_nothing(self):
        rules = ("--digits", "3", "--repeats", "none", "--no-leading-zero", "--seed", "1")
        self.visit("game=bulls&digits=3&repeats=none&no-leading-zero")
        for line in ("12", "1a2", "112", "012", "1 2 3", "<b>", "1é2", "１２３"):
            self.enter(line)
            self.assertIn(f"\n{self.text('#message')}\n", self.in_terminal([line], *rules))
        self.enter(" 102 ")
        before = self.text("#bulls")
        self.reload()
        self.assertEqual(self.text("#bulls"), before)
        self.assertEqual([guess for guess, _ in self.clues()], ["102"])

    def test_a_search_that_runs_out_of_work_stops_where_the_terminals_does(self):
        self.visit("game=bulls&repeats=all&seed=2")
        for line in ("0123", "hint"):
            self.enter(line)
        printed = self.in_terminal(["0123", "hint"], *"--digits 4 --repeats all --seed 2".split())
        self.assertIn(f"\n{self.text('#message')}\n", printed)
        self.assertIn("3048", self.text("#message"))

    def test_the_kernel_for_each_length_gives_the_terminals_hints(self):
        for digits, alphabet in ((5, "012"), (6, "012"), (7, "01"), (9, "01")):
            self.visit(f"game=bulls&digits={digits}&alphabet={alphabet}&repeats=all&seed=3")
            lines = self.follow_hints()
            rules = f"--digits {digits} --alphabet {alphabet} --repeats all --seed 3".split()
            printed = self.in_terminal([*lines, "review"], *rules)
            self.assertEqual(re.findall(r"Hint: Try (\d+)", printed), lines[1::2])
            self.assertIn(self.text("#review-summary"), printed)

    def test_a_typed_word_is_not_drawn_as_pegs(self):
        self.visit("game=bulls&seed=1")
        self.press("12")
        self.assertEqual(self.texts(".draft"), ["12"])
        self.press(Keys.BACKSPACE * 2, "hint")
        self.assertEqual(self.texts(".draft"), [""])

    def test_a_race_is_that_of_the_terminal(self):
        self.visit("game=race&digits=3&solver=entropy&seed=4")
        self.enter("907")
        lines = ["907", *self.follow_hints()]
        printed = self.in_terminal(lines, *"race --digits 3 --solver entropy --seed 4".split())
        self.assertEqual(re.findall(r"My guess \d+: (\d+) has (.*)", printed), self.clues("#mine"))
        self.assertIn(self.text("#result"), printed)

    def test_assist_names_a_wrong_answer_takes_it_back_and_finds_the_secret(self):
        self.visit("game=assist&digits=3&seed=1")
        self.enter("012 0 0")
        self.enter("345 0 1")
        self.enter("016 2 0")
        self.assertEqual(self.texts(".suspect .code"), ["012", "016"])
        self.click(".suspect:last-child button")
        while self.shows("#answer-keys"):
            guess = self.texts("#mine .current .code")[0]
            bulls = sum(a == b for a, b in zip(guess, "587"))
            self.click(f"[name=bulls][value='{bulls}']")
            self.click(f"[name=cows][value='{len(set(guess) & set('587')) - bulls}']")
            self.click("#enter")
            self.assertEqual(self.find_all(".suspect"), [])
        self.assertIn("587", self.text("#result"))

    def test_the_page_takes_keys_while_the_core_searches(self):
        """Each answer starts a search, and together they would take many minutes."""
        self.visit("game=assist&repeats=all&seed=1")
        self.browser.execute_script("arguments[0].forEach(line => current.play(line))",
                                    ["0 1", "undo"] * 200)
        self.press("98")
        shown = "[line.value, main.getAttribute('aria-busy')]"
        self.assertEqual(self.evaluate(shown), ["98", "true"])
        self.click_at(self.middle_of(self.find("[data-game=subhunt]")))
        self.await_screen("#helm")
