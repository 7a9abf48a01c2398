"""Submarine Hunter in hunch.html, against the same games in a terminal."""

import itertools
import re

from games import GameTest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

SIZE = 4
TOLD = re.compile(r"^(?:You (?:fired|moved|cannot|surrendered)|That target|\w+ Win!).*", re.M)

# Each text that the page shows as its narration or its ending, from now on.
WATCH = """window.told = [];
    new MutationObserver(changes => changes.forEach(
        change => change.addedNodes.forEach(node => told.push(node.textContent))
    )).observe(document.getElementById('narration'), {childList: true})"""


def moves():
    """Shots at every cell and steps, of which some are off the board."""
    steps = itertools.cycle(["left", "up", "up", "right", "down", "right", "left", "down"])
    for turn in itertools.count():
        yield next(steps) if turn % 3 == 2 else f"{turn % SIZE} {turn // SIZE % SIZE}"


class SubhuntTest(GameTest):
    def in_terminal(self, lines, **options):
        words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        return TOLD.findall(self.program("subhunt", *words, typed="\n".join(lines) + "\n"))

    def cell(self, x, y):
        return self.find(f"#sea [role=row]:nth-child({y + 1}) rect:nth-child({x + 1})")

    def turns(self):
        return self.texts("#log td")

    def play_to_the_end(self, play):
        self.browser.execute_script(WATCH)
        played = []
        for move in itertools.takewhile(lambda _: not self.texts("#ending")[0], moves()):
            play(move)
            self.settle()
            played.append(move)
        return played, [*self.evaluate("told"), self.text("#ending")]

    def test_every_player_plays_as_in_the_terminal(self):
        self.visit("game=subhunt")
        players = [option.split()[0] for option in self.texts("[name=opponent] option")]
        refusal = self.program("subhunt", "--opponent", "nobody", status=2)
        self.assertLessEqual(set(re.findall(r"\w+", refusal.split("choose")[1].split("\n")[0])),
                             {*players, "or", "to"})
        for seed, player in enumerate(players):
            with self.subTest(player):
                options = {"opponent": player, "size": SIZE + seed % 4, "win": 3, "seed": seed}
                self.visit("&".join(f"{name}={value}" for name, value in options.items()))
                self.browser.execute_script(WATCH)
                lines = [*itertools.islice(moves(), 60), "surrender"]
                self.browser.execute_script("arguments[0].forEach(l => current.play(l))", lines)
                self.settle()
                *told, ending = self.in_terminal(lines, **options)
                self.assertEqual(self.evaluate("told")[:len(told)], told)
                self.assertEqual(self.text("#ending"), ending)

    def test_a_whole_game_by_touch_and_its_replay(self):
        def tap(move):
            count = self.evaluate("told.length")
            target = self.cell(*map(int, move.split())) if " " in move else self.find(f"#{move}")
            self.tap_at(self.middle_of(target))
            self.wait_until(lambda: self.evaluate("told.length") > count)

        self.emulate(phone=True, dark=True)
        self.visit("game=subhunt&opponent=tracker&size=4&win=2&seed=5")
        self.assert_fits_the_window()
        self.assertLess(self.box(self.find("#surrender"))["bottom"], 740)
        played, told = self.play_to_the_end(tap)
        self.assertEqual(told, self.in_terminal(played, opponent="tracker", size=4, win=2, seed=5))
        self.click("#watch")
        self.press(Keys.END)
        self.assertEqual(self.texts(".viewer .score"), self.texts("#scores b"))
        self.assertEqual(self.text(".viewer .ending"), told[-1])
        self.click("#replay .close")
        self.click("#subhunt-again")
        self.await_screen("#helm")
        self.assertEqual(self.turns(), [])

    def test_a_whole_game_by_keys_is_told_to_a_screen_reader(self):
        def press(move):
            if " " in move:
                x, y = map(int, move.split())
                corner = (Keys.LEFT + Keys.UP) * SIZE
                self.press("f", corner, Keys.RIGHT * x, Keys.DOWN * y, Keys.ENTER, Keys.ESCAPE)
            else:
                self.press(getattr(Keys, move.upper()))
            self.settle()
            self.assertIn(*self.texts("#narration, [role=status]#spoken"))

        self.visit("game=subhunt&opponent=tracker&size=4&win=1&seed=3")
        played, told = self.play_to_the_end(press)
        self.assertEqual(told, self.in_terminal(played, opponent="tracker", size=4, win=1, seed=3))
        self.press("a")
        self.await_screen("#helm")

    def test_a_double_click_is_one_shot_and_the_sonar_follows_it(self):
        self.visit("game=subhunt&size=5&seed=1")
        self.assertEqual(self.cell(2, 1).accessible_name, "2,1, chance 4.0%")
        for count in (1, 2):
            self.click_at(self.middle_of(self.cell(2, 1)), count)
        self.settle()
        self.assertEqual(self.turns()[:2], ["1", "miss 2,1"])
        self.assertNotEqual(self.cell(2, 1).accessible_name, "2,1, chance 4.0%")
        self.press("n")
        self.assertEqual(self.find_all("#sea .sonar *"), [])

    def test_uncounted_taps_are_two_shots_only_after_a_pause(self):
        self.visit("game=subhunt&size=5&seed=1")
        self.tap_uncounted_at(self.middle_of(self.cell(2, 1)), 0, 0.2, 0.8)
        self.settle()
        self.assertEqual(self.turns()[::3], ["2", "1"])

    def test_arrows_move_after_a_typed_shot_but_not_in_the_middle_of_one(self):
        self.visit("game=subhunt&seed=5")
        self.enter(f"34{Keys.LEFT} ")
        self.press(Keys.LEFT)
        self.settle()
        self.assertEqual(self.turns()[1::3], ["left", "miss 3,4"])

    def test_a_reload_and_the_back_button_lose_no_game(self):
        self.visit("game=subhunt")
        self.enter("3 4")
        self.enter("9 9")
        self.assertEqual(self.text("#narration"), self.in_terminal(["9 9"], seed=1)[0])
        self.enter("left")
        before = (self.turns(), self.texts("#spoken"))
        self.reload()
        self.assertEqual((self.turns(), self.texts("#spoken")), before)
        self.click("#subhunt-change")
        Select(self.find("[name=opponent]")).select_by_value("ace")
        self.click("#start")
        self.wait_until(lambda: self.text("#foe-name") == "ace")
        self.assertEqual(self.turns(), [])
        self.browser.back()
        self.wait_until(lambda: self.text("#foe-name") == "classic")
        self.assertEqual((self.turns(), self.texts("#spoken")), before)
