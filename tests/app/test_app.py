"""The local app's routes: its jobs, what it keeps, and what it refuses."""

import base64
import csv
import gzip
import html
import io
import json
import mimetypes
import re
import shlex
import shutil
from pathlib import Path
from threading import Event

import pytest

from equilibrium.app.answers import study
from equilibrium.app.jobs import MOST_UNFINISHED, Jobs
from equilibrium.app.server import MOST_BYTES, App
from equilibrium.people.model import FittedModel, HumanModel
from equilibrium.support.limits import Budget
from tests.paths import ROOT


def upload(client, data, name="words.txt"):
    return client.post("/lists", data={"file": (io.BytesIO(data), name)}).location


def finished(jobs, place):
    jobs.by_key[place.rpartition("/")[2]].future.result(120)
    return place


def text_of(reply):
    with reply:
        return " ".join(html.unescape(re.sub("<[^>]*>", "", reply.text)).split())


def first_misses(client, place):
    """The misses that the job's game starts with."""
    with client.get(f"{place}/page") as page:
        packed = re.search('id="playbook"[^>]*>([^<]*)', page.text)[1]
    book = json.loads(gzip.decompress(base64.b64decode(packed)))
    return book["levels"][book["firstLevel"]]["misses"]


@pytest.fixture
def gate(monkeypatch):
    """Jobs wait at their start until it is set, and heed no deadline meanwhile."""
    gate = Event()
    gate.reached = Event()

    def held(*arguments):
        gate.reached.set()
        gate.wait(60)
        return study(*arguments)

    monkeypatch.setattr("equilibrium.app.jobs.study", held)
    yield gate
    gate.set()


def test_an_ambiguous_file_offers_its_readings_and_its_name_stays_text(client):
    place = upload(client, b"english\tfrench\ncat\tchat\ndog\tchien\n", "<b>x.csv")
    assert "Words: Column 2 (french). 2 words: chat, chien" in text_of(client.get(place))
    reply = client.post(place, data={"reading": "1"}, follow_redirects=True)
    assert "<b>" not in reply.text
    assert "Read 2 words: chat, chien." in text_of(reply)


def test_a_packed_file_in_another_encoding_is_read_once_that_is_named(client):
    place = upload(client, gzip.compress("кот\nдом\n".encode("cp1251")), "pets.txt.gz")
    assert "Cyrillic: кот, дом" in text_of(client.get(place))
    reply = client.post(place, data={"encoding": "cp1251"}, follow_redirects=True)
    assert "Read 2 words: кот, дом." in text_of(reply)


def test_no_sample_file_puts_an_options_name_on_the_screen(client):
    files = sorted((ROOT / "tests" / "data" / "inputs").glob("*.*"))
    places = [upload(client, file.read_bytes(), file.name) for file in files]
    places.append(upload(client, b"Animals\ncat\ndog\n"))
    replies = [client.get(place) for place in places]
    replies.append(client.post(f"{places[-1]}/jobs", data={"free": "12"}))
    assert [reply.status_code for reply in replies] == [200] * len(places) + [400]
    texts = list(map(text_of, replies))
    assert "add “First row: A header”" in texts[-1]
    jargon = r"\w_(column|lines|repeats|marks|phrases)|=(True|False)|`\w+[=`]| --[a-z]"
    assert [found for text in texts if (found := re.search(jargon, text))] == []


def test_a_shown_letter_never_raises_the_number_even_for_a_weak_class(client, jobs):
    """Such players guess a final S by habit. If that could miss, showing it would cost a life."""
    words = ["cats", "dogs", "hens", "pigs", "owls", "rats", "bees", "elks", "yaks", "cows"]
    model = FittedModel(HumanModel(recall=-8.0, cue=3.0), 600, -0.3, 0.3).as_json().encode()
    place = upload(client, "\n".join(words).encode())
    forms = ({"logs": (io.BytesIO(model), "model.json")}, {"reveal": "last"})
    usual, easier = (
        first_misses(client, finished(jobs, client.post(f"{place}/jobs", data=form).location))
        for form in forms
    )
    assert 10 < easier <= usual


def test_every_entry_of_a_long_list_can_be_reached(client, english):
    words = english.words[:450]
    place = upload(client, "\n".join(words).encode())
    pages = "".join(client.get(f"{place}?entries={number}").text for number in (1, 2, 3))
    assert set(words) <= set(re.findall(r"<bdi>(\w+)</bdi>", pages))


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


def test_scripts_keep_their_type_whatever_the_system_says(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    for path, kind in {"/static/app.js": "text/javascript", "/theme.css": "text/css"}.items():
        with client.get(path) as reply:
            assert reply.mimetype == kind


@pytest.mark.parametrize("who", ["people", "strangers"])
@pytest.mark.parametrize("is_stopped", [False, True])
def test_the_game_uses_the_number_that_is_recommended(client, jobs, gate, english, who, is_stopped):
    words = english.only(12).words[:1054] if is_stopped else english.words[:: len(english) // 30]
    place = client.post(
        f"{upload(client, ' '.join(words).encode())}/jobs", data={"who": who}
    ).location
    gate.reached.wait(60)
    if is_stopped:
        client.post(f"{place}/stop")
    gate.set()
    text = text_of(client.get(finished(jobs, place)))
    assert ("Stopped." if is_stopped else "Done.") in text
    assert re.findall(r"Allow (\d+) miss\w* for ", text) == [str(first_misses(client, place))]
    assert "The last miss loses." in text


def test_stop_is_heard_at_once_and_removes_a_waiting_job(client, jobs, gate, nine):
    place = upload(client, " ".join(nine).encode())
    replies = [client.post(f"{place}/jobs") for _ in range(MOST_UNFINISHED + 1)]
    assert [reply.status_code for reply in replies] == [303] * MOST_UNFINISHED + [429]
    running, waiting = (reply.location for reply in replies[:2])
    gate.reached.wait(60)
    assert "it was removed" in client.post(f"{waiting}/stop", follow_redirects=True).text
    assert client.get(waiting).status_code == 404
    assert "Stopping." in client.post(f"{running}/stop", follow_redirects=True).text
    gate.set()
    assert 'id="go-on"' in client.get(finished(jobs, running)).text
    assert client.get(f"{running}/levels.json").status_code == 404


def test_a_run_that_ran_out_of_time_says_so_and_goes_on(client, jobs, english):
    jobs.seconds = 1e-9
    place = upload(client, " ".join(english.only(13).words).encode())
    first = finished(jobs, client.post(f"{place}/jobs", data={"who": "perfect"}).location)
    text = text_of(client.get(first))
    assert "Time ran out" in text
    assert "is not proved" in text
    jobs.by_key[first.rpartition("/")[2]].seconds = 50
    second = finished(jobs, client.post(f"{first}/more").location)
    assert "This is proved" in text_of(client.get(second))


def test_the_table_opens_in_excel_and_the_reports_commands_run(client, jobs, cli):
    place = upload(
        client, "English;French\nsummer;été\nyear;1917\nboy;garçon".encode("cp1252"), "a.csv"
    )
    form = {"encoding": "cp1252", "word_column": "2", "header": "True", "keep_marks": "on"}
    client.post(place, data=form | {"fold_accents": "on"})
    job = finished(jobs, client.post(f"{place}/jobs", data={"reveal": "first"}).location)
    with client.get(f"{job}/csv") as reply:
        assert reply.data.startswith(b"\xef\xbb\xbf")
        rows = list(csv.DictReader(reply.data.decode("utf-8-sig").splitlines()))
    assert [row["Entry"] for row in rows] == ["été", "1917", "garçon"]
    assert re.fullmatch(r"\d+\.\d{1,3}", rows[0]["Misses on average"])
    assert rows[1]["Left out because"] == "it has no letter to guess"
    with client.get(f"{job}/report") as report:
        command = html.unescape(
            re.sub("</?span>", "", re.search("<pre>(.*)</pre>", report.text)[1])
        )
    assert "Read 2 words" in cli("", *shlex.split(command)[1:]).err


def test_lists_and_answers_outlast_a_restart_until_they_are_deleted(client, jobs, nine):
    place = client.post("/lists", data={"pasted": "\n".join(nine), "name": "Week 12"}).location
    job = finished(jobs, client.post(f"{place}/jobs", data={"who": "perfect"}).location)
    before = text_of(client.get(job))
    again = App(Jobs(Path("results"), Budget.of({}), None)).test_client()
    assert re.search(r"Week 12 \d+ \w+ 20\d\d, .* bill, fill, hill", text_of(again.get("/")))
    assert text_of(again.get(job)) == before
    assert first_misses(again, job) == first_misses(client, job)
    again.post(f"{place}/forget")
    assert "Week 12" not in text_of(again.get("/"))
    assert [path for path in Path("results").rglob("*") if path.is_file()] == []


def test_the_files_of_format_1_open_and_a_damaged_one_is_passed_over():
    shutil.copytree(ROOT / "tests" / "data" / "app-1", "results/app")
    Path("results/app/lists/broken").mkdir()
    Path("results/app/lists/broken/list.json").write_text("{")
    jobs = Jobs(Path("results"), Budget.of({}), None)
    client = App(jobs).test_client()
    assert "Week 12 2 March 2026, 09:30 été, hiver" in text_of(client.get("/"))
    assert "Read 2 words: été, hiver." in text_of(client.get("/lists/00aa"))
    text = text_of(client.get("/jobs/00bb"))
    assert "The app was closed before this was finished. Go on Allow 5 misses" in text
    assert "Done." in client.get(finished(jobs, client.post("/jobs/00bb/more").location)).text


def test_strangers_never_get_fewer_misses_than_people_who_know_the_list(client, jobs, english):
    place = upload(client, " ".join(english.only(11).words[::60]).encode())
    people, strangers = (
        first_misses(
            client, finished(jobs, client.post(f"{place}/jobs", data={"who": who}).location)
        )
        for who in ("people", "strangers")
    )
    assert strangers >= people
    assert re.search('value="strangers" checked *>', client.get(place).text)
    spanish = client.post(place, data={"language": "es"}, follow_redirects=True).text
    assert re.search('value="strangers"[^>]*disabled', spanish)
    assert "when the list was read in another way" in spanish


def test_rules_that_leave_nothing_to_guess_are_refused_and_stay_in_the_form(client):
    reply = client.post(f"{upload(client, b'abba baba')}/jobs", data={"free": "ab"})
    assert "no word has a letter left to guess" in reply.text
    assert 'value="ab"' in reply.text


ANIMALS = b"word,category\ncat,pets\ndog,pets\nrabbit,pets\nfox,wild\nlynx,wild\nbadger,wild"


def test_the_answer_has_each_categorys_number_and_no_command_or_field_name(client, jobs):
    job = finished(jobs, client.post(f"{upload(client, ANIMALS, 'a.csv')}/jobs").location)
    text = text_of(client.get(job))
    with client.get(f"{job}/csv") as reply:
        rows = list(csv.DictReader(reply.data.decode("utf-8-sig").splitlines()))
    for row in rows:
        numbers = [row[f"Misses to allow in its category, for {n}% wins"] for n in (90, 70, 50)]
        assert f"{row['Category']}{''.join(numbers)}" in text
    assert "ordinary adults" in text
    assert "For children" in text
    assert not re.search("--|_|command", text + "".join(rows[0]))


def test_a_source_that_is_chosen_but_empty_does_not_fall_back_on_the_paste(client):
    reply = client.post("/lists", data={"source": "file", "pasted": "cat\ndog"})
    assert (reply.status_code, "No file is chosen" in reply.text) == (400, True)


def test_a_stopped_run_hides_no_finished_answer_and_an_edit_marks_it(client, jobs, nine):
    place = client.post("/lists", data={"pasted": "\n".join(nine)}).location
    done = finished(jobs, client.post(f"{place}/jobs").location)
    jobs.seconds = 1e-9
    cut_short = finished(jobs, client.post(f"{place}/jobs").location)
    assert all(f'href="{done}"' in client.get(page).text for page in ("/", cut_short))
    assert client.post(place, data={"pasted": " "}).status_code == 400
    text = text_of(client.post(place, data={"pasted": "oak\nelm"}, follow_redirects=True))
    assert "Read 2 words: oak, elm." in text
    assert "before the list was edited" in text


def test_the_reading_shows_merged_words_and_the_letters_of_a_sequence(client):
    for words, language, shown in (
        ("papá\npapa", "es", "leaves 1 of 2"),
        ("llaeth", "cy", "ll a e th"),
    ):
        place = upload(client, words.encode())
        client.post(place, data={"language": language, "fold_accents": "on", "keep_marks": "on"})
        assert shown in text_of(client.get(place)).replace("\u034f", "")
