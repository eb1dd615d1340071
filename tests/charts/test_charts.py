import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from facedown_host.charts.axes import Scale, figure, percent
from facedown_host.charts.canvas import colours_for, fitted, svg, width_of
from facedown_host.charts.picture import picture
from facedown_host.charts.series import Columns, Lines, Series

SVG = "{http://www.w3.org/2000/svg}"


def drawn(chart):
    return ElementTree.fromstring(svg(chart, label='a "label" <b>'))


def test_columns_are_as_tall_as_their_values():
    boxes = drawn(Columns(["a", "b", "c"], [Series("", [2, 6, -4])])).iter(f"{SVG}rect")
    (top, short), (_, tall), (hung, deep) = [
        (float(b.get("y")), float(b.get("height"))) for b in boxes
    ]
    assert [tall, deep, hung] == pytest.approx([3 * short, 2 * short, top + short], abs=0.1)


def test_a_label_stays_text():
    hostile = "<script>&\x00"
    root = drawn(Columns([hostile], [Series("", [1])]))
    assert "<script>& " in [text.text for text in root.iter(f"{SVG}text")]


def test_all_of_theory_can_be_hidden():
    chart = Columns(["a"], [Series("", [1], [0.5])], theory_row=["b"])
    root = drawn(chart)
    assert b"Theory" in ElementTree.tostring(root)
    for part in root.findall(".//*[@class='theory']"):
        part.clear()
    assert not any(word in ElementTree.tostring(root) for word in (b"Theory", b"path", b">b<"))


@pytest.mark.parametrize("values", [[0], [0, 1], [-3, 17], [0.1, 0.3], [5, 5], [0, 123_456]])
def test_a_scale_takes_in_its_values(values):
    scale = Scale(values)
    assert scale.low <= min(values) + 1e-9 and max(values) <= scale.high + 1e-9
    assert 2 <= len({text for _, text in scale.marks}) == len(scale.marks) <= 8


def test_numbers_are_rounded_without_misleading():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "1%",
        "50%",
        "99%",
        "100%",
    ]
    assert [figure(n) for n in (30, 3.756, -0.5, -0.001, 1234.4)] == [
        "30",
        "3.76",
        "−0.5",
        "0",
        "1,234",
    ]


@pytest.mark.parametrize("text", ["word " * 40, "x" * 200, "合作" * 50])
def test_long_words_are_cut_to_fit(text):
    lines = fitted(text, 200, 2)
    assert len(lines) == 2 and lines[-1].endswith("…") and max(map(width_of, lines)) <= 200


def test_a_colour_is_drawn_in_its_own_colour():
    red, other, blue = colours_for(["Red", "Pass", "Blue"])
    assert colours_for(["Blue", "Red"]) == [blue, red] and other not in (red, blue)


def test_a_picture_has_ink_in_each_format():
    chart = Columns(["a"], [Series("", [1])])
    png, pdf = (picture(chart, title="T", suffix=suffix) for suffix in (".png", ".PDF"))
    title = Image.open(io.BytesIO(png)).convert("L").crop((0, 0, 100, 70))
    assert title.getextrema() == (0, 255)
    assert pdf.startswith(b"%PDF")


@pytest.mark.parametrize("value", [0, 0.04, 0.5, 0.9])
@pytest.mark.parametrize("gap", [0.02, 0.05, 0.1])
def test_a_points_figure_is_clear_of_theorys_diamond(value, gap):
    root = drawn(Lines(["a"], [Series("", [value], [value + gap])], as_percent=True))
    *_, written = root.iter(f"{SVG}text")
    *_, diamond = root.iter(f"{SVG}path")
    middle = float(diamond.get("d").partition("l")[0].split()[1])
    assert written.text == percent(value)
    assert abs(float(written.get("y")) - middle) >= 8 + float(written.get("font-size")) / 2
