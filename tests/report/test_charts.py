"""Figures as SVG, with their data."""

from xml.etree import ElementTree

import lets_plot as gg
import pytest

from equilibrium.report.charts import Picture

NAMES = ['<a href="a.html">x</a>', r"a\(x^2\)", "=1+1", "$y {x} <b>&amp;", "日本語"]


def picture():
    rows = [(number, 0.5, name) for number, name in enumerate(NAMES)]
    return Picture("own", "", "", ["K", "Wins", "Name"], rows, gg.geom_point(), legend="Name")


def test_users_text_stays_text_in_the_drawing_and_in_its_data():
    files = picture().files("report")
    drawing = ElementTree.fromstring(files["report-own.svg"])
    texts = [one.text.replace("\u2060", "") for one in drawing.findall(".//{*}tspan")]
    assert set(NAMES) <= set(texts)
    assert not drawing.findall(".//{*}a")
    assert "viewBox" in drawing.attrib
    assert files["report-own.csv"].splitlines()[:4:3] == ["K,Wins,Name", "2,0.5,'=1+1"]


def test_the_same_data_give_the_same_file():
    assert picture().svg == picture().svg


def test_drawing_prints_nothing_even_if_a_line_has_one_point(capfd):
    assert Picture("own", "", "", ["K", "Wins"], [(1, 0.5), (2, None)], gg.geom_line()).svg
    assert capfd.readouterr() == ("", "")


def test_a_figure_that_cannot_be_drawn_is_an_error():
    with pytest.raises(RuntimeError, match="could not be drawn"):
        Picture("own", "", "", ["K", "Wins"], [(1, 0.5)], gg.geom_line(gg.aes(color="nothing")))
