"""The page of hunch-sim replay --html, against the same game as --json tells it."""

import json

from browser import SOURCE, BrowserTest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

AWKWARD_NAME = '"></option></script><b>&amp;'

# Where the middle of each element is drawn, in cells of the board.
CELLS_OF = """[...document.querySelectorAll(arguments[0])].map(element => {
    const box = element.getBoundingClientRect();
    const cells = [...document.querySelectorAll('rect')].map(c => c.getBoundingClientRect());
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const index = cells.findIndex(c => c.left < x && x < c.right && c.top < y && y < c.bottom);
    return [index % 4, Math.floor(index / 4)];
})"""


class ViewerTest(BrowserTest):
    def open_game(self, command=f"python3 '{SOURCE}/sim/examples/subhunt_bot.py'"):
        self.program(
            "hunch-sim", "tournament", "--players", "random", "--bot", f"{AWKWARD_NAME}={command}",
            "--games", "1", "--size", "4", "--win", "3", "--seed", "1", "--move-time", "100000",
            "--out", "out",
        )
        self.program("hunch-sim", "replay", "out", "1", "--html", "game.html")
        self.open("game.html")
        return json.loads(self.program("hunch-sim", "replay", "out", "1", "--json"))

    def cells_of(self, selector):
        self.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        return self.browser.execute_script(f"return {CELLS_OF}", selector)

    def turn(self):
        return int(self.find(".caption").text.split()[1])

    def tap(self, element, fraction=0.5):
        box = self.box(element)
        point = {"x": box["x"] + fraction * box["width"], "y": box["y"] + box["height"] / 2}
        self.tap_at(point)

    def await_turn(self, condition):
        self.wait_until(lambda: condition(self.turn()))

    def test_each_step_shows_the_recorded_subs_shot_and_score(self):
        game = self.open_game()
        names = [game["first"], game["second"]]
        self.assertIn(AWKWARD_NAME, names)
        self.assertEqual([name.text for name in self.find_all(".name")], names)
        self.assertEqual(self.cells_of(".sub"), game["start"])
        hits = [0, 0]
        for turn in game["turns"]:
            self.assertEqual(self.find(".ending").text, "")
            self.press(Keys.ARROW_RIGHT)
            hits[names.index(turn["by"])] += turn["event"] == "hit"
            self.assertEqual(self.cells_of(".sub"), turn["cells"])
            self.assertEqual([int(score.text) for score in self.find_all(".score")], hits)
            if "target" in turn:
                newest = f".shots .{turn['event']}:last-child"
                self.assertEqual(self.cells_of(newest), [turn["target"]])
        self.assertEqual(hits, game["hits"])
        self.assertIn(f"{names[hits.index(3)]} wins", self.find(".ending").text)

    def test_the_keys_and_the_mouse_play_pause_and_seek(self):
        turns = self.open_game()["turns"]
        first_hit = [turn["event"] for turn in turns].index("hit") + 1
        for key, turn in (
            (Keys.ARROW_LEFT, 0), ("n", first_hit), (Keys.END, len(turns)),
            (Keys.ARROW_LEFT, len(turns) - 1), (Keys.HOME, 0),
        ):
            self.press(key)
            self.assertEqual(self.turn(), turn)
        play = self.find("[name=play]")
        self.press(Keys.SPACE)
        self.await_turn(lambda turn: turn > 0)
        play.click()
        self.assertEqual(play.text, "Play")
        paused_at = self.turn()
        self.find("[name=back]").click()
        self.assertEqual(self.turn(), paused_at - 1)
        Select(self.find(".speed")).select_by_value("64")
        play.click()
        self.await_turn(lambda turn: turn == len(turns))
        self.assertEqual(play.text, "Play")
        self.find("[name=back]").click()
        self.assertEqual(self.turn(), len(turns) - 1)
        self.press(Keys.SPACE)
        self.await_turn(lambda turn: turn == len(turns))

    def test_it_fits_a_phone_and_follows_a_finger(self):
        self.emulate(phone=True, dark=True)
        turns = self.open_game()["turns"]
        self.assert_fits_the_window()
        self.tap(self.find("[name=step]"))
        self.await_turn(lambda turn: turn == 1)
        self.tap(self.find("input"), 0.99)
        self.await_turn(lambda turn: turn == len(turns))

    def test_with_several_games_a_list_picks_one(self):
        self.open_game()
        self.assertFalse(self.find(".games").is_displayed())
        self.program("hunch-sim", "tournament", "--games", "1", "--size", "4", "--seed", "2",
                     "--out", "more")
        self.program("hunch-sim", "replay", "more", "2", "--html", "more.html")
        other = json.loads(self.program("hunch-sim", "replay", "more", "2", "--json"))
        more = (self.folder / "more.html").read_text()
        option = more[more.index("<option"):more.index("</select>")]
        page = self.folder / "game.html"
        page.write_text(page.read_text().replace("</select>", option + "</select>", 1))
        self.open("game.html")
        self.press(Keys.END)
        Select(self.find(".games")).select_by_index(1)
        self.assertEqual(self.turn(), 0)
        self.assertEqual(self.find(".name").text, other["first"])
        self.assertEqual(self.cells_of(".sub"), other["start"])

    def test_a_forfeit_is_explained_as_text(self):
        self.open_game("echo NEW; echo '<img src=x>'; cat >/dev/null")
        self.press(Keys.END)
        self.assertIn("forfeits (malformed): it said '<img src=x>'", self.find(".ending").text)
