"""index.html, as a browser shows it."""

import csv
import shutil

from browser import SOURCE, BrowserTest
from selenium.webdriver.support.ui import Select

AWKWARD_NAME = "<b>it's"
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff_Hubert_Blaine_20261234"

# The contrast of each cell of a heat map with its figure, as WCAG defines it.
CONTRASTS = """[...document.querySelectorAll('.heat td[style]')].map(cell => {
    const colour = (node, part) => getComputedStyle(node)[part].match(/[0-9.]+/g).map(Number);
    const [paper, shade] = [document.body, cell].map(node => colour(node, 'backgroundColor'));
    const cover = shade.length > 3 ? shade[3] : 1;
    const linear = c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
    const light = rgb => [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, i) => sum + weight * linear(rgb[i] / 255), 0.05);
    const ratio = light(colour(cell, 'color')) /
        light(paper.map((c, i) => c + cover * (shade[i] - c)));
    return Math.max(ratio, 1 / ratio);
})"""


class ReportTest(BrowserTest):
    def write_report(self, name=AWKWARD_NAME):
        bot = f"{name}=python3 '{SOURCE}/sim/examples/subhunt_bot.py'"
        common = ("--seed", "1", "--out", "out")
        self.program("hunch-sim", "tournament", "--players", "random,ace", "--games", "4",
                     "--move-time", "100000", "--bot", bot, *common)
        self.program("hunch-sim", "solve", "--digits", "2", "--label", "small", *common)

    def test_it_opens_with_the_findings_in_the_order_of_the_runs_and_links_lead_somewhere(self):
        self.write_report()
        self.open("out/index.html")
        links = self.find_all("nav a")
        targets = [a.get_dom_attribute("href") for a in links]
        self.assertEqual(targets, ["#tournament", "#solve-small"])
        self.assertEqual(len(self.find_all("nav .finding")), 2)
        links[1].click()
        self.assertEqual(self.find(":target").text, links[1].text)
        files = [a.get_dom_attribute("href") for a in self.find_all(".files a")]
        self.assertIn("solve-small.json", files)
        self.assertEqual([name for name in files if not (self.folder / "out" / name).exists()], [])

    def test_it_shows_its_plots_alone_on_a_phone_in_the_dark_and_in_print(self):
        self.write_report()
        shutil.copy(self.folder / "out/index.html", self.folder / "alone.html")
        inks = []
        for screen in ({}, {"phone": True}, {"dark": True}, {"dark": True, "media": "print"}):
            self.emulate(**screen)
            self.open("alone.html")
            self.assert_fits_the_window()
            widths = self.evaluate("[...document.images].map(image => image.naturalWidth)")
            self.assertGreater(min(widths), 0)
            self.assertIn(AWKWARD_NAME, self.find("table").text)
            inks.append(self.find("h2").value_of_css_property("color"))
        self.assertNotEqual(inks[2], inks[0])
        self.assertEqual(inks[3], inks[0])

    def test_on_a_phone_a_long_name_stays_beside_its_figures_and_a_tap_enlarges_a_plot(self):
        self.write_report(LONG_NAME)
        self.emulate(phone=True, size=(390, 720))
        self.open("out/index.html")
        self.assert_fits_the_window()
        name = self.browser.find_element("xpath", f"//td[.='{LONG_NAME}']")
        figure = name.find_element("xpath", "../td[last()]")
        self.browser.execute_script("arguments[0].scrollIntoView()", figure)
        edges = [self.box(cell)[side] for cell in (name, figure) for side in ("left", "right")]
        self.assertEqual(sorted(map(round, [0, *edges, 390])), [0, *map(round, edges), 390])
        plot = self.find("figure img")
        self.assertLess(plot.size["width"], 390)
        self.tap_at(self.middle_of(plot))
        self.wait_until(lambda: plot.size["width"] == plot.get_property("naturalWidth"))
        self.assert_fits_the_window()

    def test_each_plot_links_its_own_data(self):
        self.write_report()
        self.open("out/index.html")
        files = [a.get_dom_attribute("href") for a in self.find_all("figcaption a:first-child")]
        self.assertEqual(len(set(files)), len(self.find_all("img")))
        for name in files:
            rows = list(csv.reader((self.folder / "out" / name).read_text().splitlines()))
            self.assertGreater(len(rows), 1, name)
            self.assertEqual({len(row) for row in rows}, {len(rows[0])}, name)

    def open_entrants_page(self):
        (self.folder / "class").mkdir()
        shutil.copy(SOURCE / "sim/examples/subhunt_bot.py", self.folder / f"class/{LONG_NAME}.py")
        self.program("hunch-sim", "tournament", "--bots", "class", "--players", "random,ace",
                     "--games", "4", "--move-time", "100000", "--no-sandbox", "--seed", "1",
                     "--out", "out")
        self.open("out/index.html")
        self.browser.get(self.browser.find_element("link text", LONG_NAME).get_property("href"))

    def test_after_the_back_button_the_list_names_the_game_that_plays(self):
        self.open_entrants_page()
        Select(self.find(".games")).select_by_index(1)
        self.find("a[href^='index.html']").click()
        self.wait_until(lambda: self.find_all("h2:target"))
        self.browser.back()
        self.find("[name=step]").click()
        listed = Select(self.find(".games")).first_selected_option
        names = [listed.get_dom_attribute(f"data-{seat}") for seat in ("first", "second")]
        turns = listed.get_dom_attribute("data-frames").count(",")
        self.assertEqual(self.texts(".viewer .name"), names)
        self.assertIn(f" of {turns}:", self.text(".caption"))

    def test_an_entrants_page_fits_a_phone_and_its_hottest_cell_can_be_read(self):
        self.open_entrants_page()
        for dark in (False, True):
            self.emulate(phone=True, dark=dark, size=(390, 720))
            self.assert_fits_the_window()
            self.assertGreater(min(self.evaluate(CONTRASTS)), 4.5)
