"""hunch.html as a whole: its size, its address, its form, and a browser that stores nothing."""

from urllib.parse import quote

from games import PAGE, GameTest

MARKUP = "<img src=x onerror=alert(1)>"


class PageTest(GameTest):
    def test_it_is_one_small_file_that_fetches_nothing(self):
        self.assertLess(PAGE.stat().st_size, 1_000_000)
        self.visit("")
        self.assertTrue(self.shows("#helm"))
        fetched = self.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        self.assertEqual([name for name in fetched if not name.startswith("blob:")], [])

    def test_a_bad_option_gets_the_terminals_message_as_text(self):
        for game, name, value in (
            ("subhunt", "opponent", MARKUP), ("subhunt", "size", "17"),
            ("bulls", "alphabet", MARKUP), ("bulls", "digits", "4.5"), ("bulls", "seed", "-1"),
            ("subhunt", "opponent", "é😀"), ("bulls", "alphabet", "赤青"),
        ):
            self.visit(f"game={game}&{name}={quote(value)}")
            refusal = self.program(game, f"--{name}", value, status=2)
            self.assertEqual(f"{game}: {self.text('#cause')}", refusal.splitlines()[0])
        for address in (f"game={quote(MARKUP)}", f"game=bulls&{quote('<b>')}"):
            self.visit(address)
            self.assertIn("<", self.text("#cause"))
            self.assertEqual(self.find_all("#cause *"), [])

    def test_the_form_refuses_what_the_core_does_and_a_replaced_game_is_kept_as_lost(self):
        self.visit("game=bulls&digits=4&alphabet=0123456789&repeats=guesses")
        self.enter("0123")
        self.click("#bulls-change")
        self.find("[name=digits]").send_keys("4")
        self.click("#start")
        self.wait_until(lambda: "from 1 to 10" in self.text("#setup-error"))
        self.click("#presets button")
        self.click("#start")
        self.wait_until(lambda: not self.find_all("#yours .answer"))
        self.click("#modes [data-game=hands]")
        self.await_screen("#download")
        self.assertEqual(self.texts("#totals b"), ["1", "0", "0"])


class RefusedStorageTest(GameTest):
    preferences = {"profile.default_content_setting_values.cookies": 2}

    def test_it_says_so_and_still_plays(self):
        self.visit("game=bulls&digits=2&attempts=1&seed=1")
        self.assertTrue(self.shows("#unsaved"))
        self.enter("01")
        self.assertTrue(self.shows("#result"))
        self.click("#modes [data-game=hands]")
        self.await_screen("#download")
        self.assertEqual(self.text("#hands-played"), "1")
        self.click("[data-game=subhunt]")
        self.await_screen("#helm")
        self.enter("3 4")
        self.assertIn("(3,4)", self.text("#narration"))
