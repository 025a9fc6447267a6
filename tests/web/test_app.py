"""The local app: from paste to download in a real browser, and what it refuses."""

import csv
import gzip
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from selenium.webdriver.support.ui import WebDriverWait

from equilibrium.support.budget import Budget
from equilibrium.web.app import MOST_BYTES, create_app
from equilibrium.web.jobs import MOST_UNFINISHED, Jobs
from tests import oracle
from tests.signals import heed_ctrl_c


@pytest.fixture
def address():
    line = [sys.executable, "-m", "equilibrium", "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c) as app:
        yield json.loads(app.stdout.readline())["address"]
        app.send_signal(signal.SIGINT)
        assert app.wait(30) == 130


@pytest.fixture
def jobs():
    jobs = Jobs(Path("results"), Budget.of({"jobs": 1}), None)
    yield jobs
    jobs.close()


@pytest.fixture
def client(jobs):
    return create_app(jobs).test_client()


@pytest.mark.parametrize(("width", "who"), [(390, "people"), (1200, "perfect")])
def test_from_paste_to_download(address, browser, nine, tmp_path, who):
    def find(selector):
        return WebDriverWait(browser, 120).until(lambda b: b.find_element("css selector", selector))

    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    browser.get(address)
    find("textarea").send_keys("\n".join([*nine, "1234"]))
    browser.refresh()
    find("#submit").click()
    assert "Read 9 words" in find("#status").text
    assert "such as 1234" in find("ul").text
    find(f"[value={who}]").click()
    find("#submit").click()
    find("#rows li")
    browser.refresh()
    find("#download-csv").click()
    [file] = WebDriverWait(browser, 30).until(lambda _: list(tmp_path.glob("*.csv")))
    rows = list(csv.DictReader(file.read_text("utf-8").splitlines()))
    if who == "people":
        assert [row["entry"] for row in rows] == [*nine, "1234"]
    else:
        fair = oracle.fair_number(lambda misses: oracle.game_value(nine, misses), 0.5)
        assert [int(row["fair_misses"]) for row in rows] == [fair]
    find("#open-report").click()
    assert "Allow" in find(".answer").text
    browser.back()
    find("#open-page").click()
    find("#key-l").click()
    assert "A hit." in find("#status").text


def test_an_ambiguous_file_offers_its_readings_and_its_name_stays_text(client):
    table = b"english\tfrench\ncat\tchat\ndog\tchien\n"
    place = client.post("/lists", data={"file": (io.BytesIO(table), "<b>x.csv")}).location
    assert 'name="reading" value="1"' in client.get(place).text
    text = client.post(place, data={"reading": "1"}, follow_redirects=True).text
    assert "words from &lt;b&gt;x.csv" in text
    assert "chat, chien" in text


def test_other_hosts_and_other_sites_forms_are_refused(client):
    form = {"pasted": "bill\nhill"}
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    for foreign in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/lists", data=form, headers=foreign).status_code == 403
    assert (
        client.post("/lists", data=form, headers={"Origin": "http://localhost"}).status_code == 303
    )


def test_no_file_that_a_request_names_is_read(client, nine):
    assert client.post("/lists", data={"bundled": "nine.txt"}).status_code == 400
    for form in ({"pasted": "nine.txt"}, {"file": (io.BytesIO(b"one\ntwo"), "nine.txt")}):
        assert "bill" not in client.post("/lists", data=form, follow_redirects=True).text
    assert client.get("/jobs/nine.txt/csv").status_code == 404
    assert client.post("/lists", data={"pasted": "a" * (MOST_BYTES + 1)}).status_code == 413


def test_the_queue_is_short_and_a_stopped_job_reports_what_it_has(client, jobs):
    place = client.post("/lists", data={"bundled": "english"}).location
    replies = [
        client.post(f"{place}/jobs", data={"who": "perfect"}) for _ in range(MOST_UNFINISHED + 1)
    ]
    assert [reply.status_code for reply in replies] == [303] * MOST_UNFINISHED + [429]
    first = replies[0].location
    client.post(f"{first}/stop")
    while not next(iter(jobs.by_key.values())).is_over:
        time.sleep(0.1)
    assert "Stopped." in client.get(first).text
    with client.get(f"{first}/report") as report:
        assert "This is an estimate" in report.text
    assert client.get(f"{first}/fair.json").status_code == 404


def test_a_packed_file_in_another_encoding_is_read_once_that_is_named(client):
    packed = gzip.compress("кот\nдом\n".encode("cp1251"))
    place = client.post("/lists", data={"file": (io.BytesIO(packed), "pets.txt.gz")}).location
    assert "is not UTF-8 text" in client.get(place).text
    assert "кот, дом" in client.post(place, data={"encoding": "cp1251"}, follow_redirects=True).text
