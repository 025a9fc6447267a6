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
    installed("node")

    def invoke(script, typed="", **variables):
        environment = os.environ | variables
        done = subprocess.run(
            ["node", script], input=typed, capture_output=True, text=True, env=environment
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return invoke


def installed(*names):
    """The path of the first of these programs that there is."""
    for path in filter(None, map(shutil.which, names)):
        return path
    assert not os.environ.get("REQUIRE_BROWSER"), f"{names[0]} is required, and is missing"
    return pytest.skip(f"needs {names[0]}")


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", value=False)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as fox:
        fox.errors = []
        fox.script.add_javascript_error_handler(lambda error: fox.errors.append(error.text))
        yield fox


@pytest.fixture(scope="session")
def chromium(downloads):
    driver = installed("chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    flags = "--headless --disable-gpu --disable-background-networking --disable-dev-shm-usage"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    for flag in flags.split():
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        behaviour = {"behavior": "allow", "downloadPath": str(downloads)}
        chrome.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        yield chrome


@pytest.fixture
def width():
    return 375


def leave(browser):
    """All files share one storage, so what one test's page kept would be found by the next."""
    if browser.current_url.startswith("file:"):
        browser.execute_script("localStorage.clear(); sessionStorage.clear()")
    browser.get("about:blank")


@pytest.fixture
def browser(chromium, width):
    """It must log no error, and ask for nothing beyond this machine."""
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    yield chromium
    leave(chromium)
    errors = [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"]
    events = [json.loads(entry["message"])["message"] for entry in chromium.get_log("performance")]
    asked = [e["params"]["request"]["url"] for e in events if e["method"].endswith("WillBeSent")]
    assert errors == []
    assert [url for url in asked if re.match(r"(http|ws)s?://(?!127\.0\.0\.1:)", url)] == []


@pytest.fixture
def fox(firefox, width):
    """It must throw no error."""
    screen = {"width": width, "height": 800}
    firefox.browsing_context.set_viewport(firefox.current_window_handle, viewport=screen)
    firefox.errors.clear()
    yield firefox
    leave(firefox)
    assert firefox.errors == []


@pytest.fixture(params=["browser", "fox"], ids=["chromium", "firefox"])
def each_browser(request, width):
    return request.getfixturevalue(request.param)
