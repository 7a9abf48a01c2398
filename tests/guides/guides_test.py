"""Follows each guide as a reader would: it saves the files, and runs the commands in order.

A command is a line after "$ " in a console block. It must succeed, unless it ends with the comment
"# exits with N". One that ends with "&" must print the line that the guide shows below it.
"""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["HUNCH_BUILD"])
SECONDS = 600


def commands_of(guide):
    """Each command, with the line below it."""
    blocks = re.findall(r"^```console\n(.*?)^```", guide, flags=re.M | re.S)
    return re.findall(r"^\$ ((?:.*\\\n)*.*)(?=\n(.*))", "".join(blocks), flags=re.M)


class Guides(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for target in (SOURCE / "sim", SOURCE / "bench"):
            (self.folder / target.name).symlink_to(target)
        (self.folder / "build").symlink_to(BUILD)

    def start(self, command, stderr=subprocess.STDOUT):
        return subprocess.Popen(
            ["sh", "-c", command], cwd=self.folder, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=stderr,
            env={**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"})

    def run_command(self, command):
        with self.start(command) as process:
            try:
                output = process.communicate(timeout=SECONDS)[0]
            finally:
                process.kill()
        return process.returncode, output

    def serve(self, command, first_line):
        server = self.start(f"exec {command}", stderr=subprocess.DEVNULL)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.assertEqual(server.stdout.readline().strip(), first_line, command)

    def follow(self, name):
        guide = (SOURCE / "docs" / name).read_text("utf-8")
        for file, text in re.findall(r"Save this as `(.*?)`.*?```\w+\n(.*?)```", guide, flags=re.S):
            (self.folder / file).write_text(text)
        commands = commands_of(guide)
        self.assertGreater(len(commands), 4)
        self.assertNotIn("```sh", guide, "only a console block is run")
        for command, next_line in commands:
            if command.endswith("&"):
                self.serve(command.removesuffix("&"), next_line)
                continue
            status, output = self.run_command(command)
            stated = re.search(r"# exits with (\d)$", command)
            self.assertEqual(status, int(stated[1]) if stated else 0, f"$ {command}\n{output}")
            if os.environ.get("SHOW"):
                print(f"$ {command}\n{output}")

    def test_playing(self):
        self.follow("playing.md")

    def test_bots(self):
        self.follow("bots.md")

    def test_strategy(self):
        self.follow("strategy.md")

    def test_hosting(self):
        self.follow("hosting.md")

    def test_teaching(self):
        status, output = self.run_command(
            "hunch-sim check-bot --sandbox sim/examples/subhunt_bot.c")
        if status != 0 and "--no-sandbox" in output:
            self.skipTest(output)
        self.follow("teaching.md")
        self.assertIn("Student A,1001", (self.folder / "marks/check-server_marks.csv").read_text())
