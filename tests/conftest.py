import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass

import pytest
from selenium import webdriver

import equilibrium as eq
from equilibrium.cli.main import run


@pytest.fixture(scope="session")
def english():
    return eq.load_words("english")


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def row(self):
        [row] = self.json["results"]
        return row


@pytest.fixture
def cli(capfd):
    """Run a command in this process. The first argument is split at its spaces."""

    def invoke(line, *more):
        capfd.readouterr()
        status = run([*line.split(), *map(str, more)])
        return Outcome(status, *capfd.readouterr())

    return invoke


@pytest.fixture
def _quick_fits(monkeypatch):
    """`calibrate` simulates a fifth of its usual games."""
    monkeypatch.setattr("equilibrium.people.calibration.fit.GAMES_AN_OFFSET", 8000)
    monkeypatch.setattr("equilibrium.people.calibration.calibrate.TRIAL_GAMES", 80_000)


@pytest.fixture
def nine(tmp_path):
    """The tutorial's list, as the file nine.txt."""
    words = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt"]
    (tmp_path / "nine.txt").write_text("\n".join(words))
    return words


@pytest.fixture
def node():
    """Run a script with some input and environment variables, and return what it prints."""
    if not shutil.which("node"):
        assert not os.environ.get("REQUIRE_BROWSER"), "Node is required, and is missing"
        pytest.skip("needs Node")

    def invoke(script, typed="", **variables):
        environment = os.environ | variables
        done = subprocess.run(
            ["node", script], input=typed, capture_output=True, text=True, env=environment
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return invoke


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium")
    driver = shutil.which("chromedriver")
    if not (program and driver):
        assert not os.environ.get("REQUIRE_BROWSER"), "Chromium is required, and is missing"
        pytest.skip("needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "--headless --disable-gpu --disable-background-networking --disable-dev-shm-usage"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    for flag in flags.split():
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def width():
    return 375


@pytest.fixture
def browser(chromium, width):
    """It must log no error, and ask for nothing beyond this machine."""
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    yield chromium
    chromium.get("about:blank")
    errors = [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"]
    events = [json.loads(entry["message"])["message"] for entry in chromium.get_log("performance")]
    asked = [e["params"]["request"]["url"] for e in events if e["method"].endswith("WillBeSent")]
    assert errors == []
    assert [url for url in asked if re.match(r"(http|ws)s?://(?!127\.0\.0\.1:)", url)] == []
