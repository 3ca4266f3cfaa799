import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex

import rlike as r
from rlike.graphics.colors import hex_codes, read_colors
from rlike.graphics.crowding import draw_thinned, label_points
from rlike.graphics.frames import new_panel


def test_colours_are_rs_and_not_those_of_css():
    names = ["green", "gray", "Dark Orange2", "grey50", "#f008", None]
    expected = ["#00FF00FF", "#BEBEBEFF", "#EE7600FF", "#7F7F7FFF", "#FF000088", "#FFFFFF00"]
    assert hex_codes(read_colors(names)) == expected
    assert hex_codes(read_colors([2, 10, 0])) == ["#DF536BFF", "#DF536BFF", "#FFFFFF00"]
    assert hex_codes(read_colors(r.factor(["b", "a"]))) == ["#DF536BFF", "#000000FF"]


def test_marks_recycle_over_the_points():
    r.plot([1, 2, 3, 4, 5], col=["red", "blue"], pch=[19, 19, 19, 19, "x"])
    circles, letters = r.current_axes().collections
    assert [to_hex(row) for row in circles.get_facecolors()] == ["#ff0000", "#0000ff"] * 2
    assert letters.get_offsets().tolist() == [[5, 5]]


@pytest.mark.parametrize(("name", "order"), [("mfrow", [0, 1, 2, 3]), ("mfcol", [0, 2, 1, 3])])
def test_plots_fill_the_cells_and_then_a_new_figure(name, order):
    r.par(**{name: [2, 2]})
    for _ in range(5):
        r.plot([1, 2])
    first, second = map(plt.figure, plt.get_fignums())
    assert [axes.get_subplotspec().num1 for axes in first.axes] == order
    assert second.axes == [plt.gca()] == [r.current_axes()]


def test_closing_the_figure_resets_par():
    r.par(mfrow=[1, 2], col="red")
    r.plot([1, 2])
    plt.close("all")
    assert list(r.par("mfrow")) == [1, 1]
    assert r.par("col") == "black"


def test_a_given_axes_is_drawn_on_and_added_to():
    _, (left, right) = plt.subplots(1, 2)
    r.plot([1, 2], ax=left)
    r.abline(h=1.5)
    r.points(1, 1, ax=right)
    assert (len(left.lines), len(right.collections), len(plt.get_fignums())) == (1, 1, 1)


def test_files_get_their_pages_and_pyplot_none(tmp_path):
    for device, name in ((r.png, "page%d.png"), (r.pdf, "all.pdf"), (r.svg, "last.svg")):
        device(tmp_path / name)
        r.plot([1, 2])
        r.hist([1, 2])
        r.dev_off()
    assert {path.name for path in tmp_path.iterdir()} == {
        "page1.png",
        "page2.png",
        "all.pdf",
        "last.svg",
    }
    assert plt.imread(tmp_path / "page1.png").shape[:2] == (480, 480)
    assert b"/Count 2" in (tmp_path / "all.pdf").read_bytes()
    assert not plt.get_fignums()


def test_text_is_never_read_as_mathematics():
    text = r"_$\broken{$"
    r.barplot([1, 2], names_arg=[text, "b"], main=text, sub=text, xlab=text, ylab=text)
    r.text(1, 1, text)
    r.mtext(text)
    r.title(text, outer=True)
    r.legend("top", legend=text, title=text, pch="$")
    r.contour([[1, 2], [3, 4]], labels=text, add=True)
    plt.gcf().canvas.draw()
    assert r.current_axes().get_title() == r.current_axes().get_legend().texts[0].get_text() == text


def test_ticks_are_rs():
    r.plot([0.03, 40], [-4.7, 9], log="x")
    assert r.current_axes().get_xticks() == pytest.approx(
        [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]
    )
    assert r.current_axes().get_yticks().tolist() == [-4, -2, 0, 2, 4, 6, 8]


def test_labels_of_close_points_do_not_overlap():
    panel = new_panel({}, xlim=(0, 1), ylim=(0, 1))
    label_points(panel, np.array([0.9, 0.91, 0.92]), np.full(3, 0.9), ["first", "second", "third"])
    heights = sorted(label.xyann[1] for label in panel.ax.texts)
    assert np.diff(heights).min() >= panel.font_size(0.75) - 1e-9


def test_thinning_keeps_lone_points_and_spares_translucent_ones():
    x, y = np.random.default_rng(0).normal(size=(2, 60_000))
    x[7] = 40
    draw_thinned(opaque := new_panel({}), x, y)
    draw_thinned(faint := new_panel({"col": "#00000011"}), x, y)
    kept = opaque.ax.collections[0].get_offsets()
    assert len(kept) < len(faint.ax.collections[0].get_offsets()) == len(x)
    assert [40, y[7]] in kept.tolist()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"colour": "red"}, "Did you mean 'col'"),
        ({"col": "redd"}, "invalid color name"),
        ({"col": -1}, "must be >= 0"),
        ({"pch": 27}, "'pch'"),
        ({"lty": "wavy", "type": "l"}, "line type"),
        ({"type": "q"}, "'type'"),
        ({"cex": -1}, "'cex'"),
        ({"xlim": [1]}, "'xlim'"),
        ({"log": "z"}, "'log'"),
        ({"log": "y", "ylim": [0, 1]}, "positive"),
        ({"ax": 1}, "'ax'"),
    ],
)
def test_a_bad_argument_is_named(options, says):
    with pytest.raises(r.RlikeError, match=says):
        r.plot([1, 2], **options)


def test_devices_refuse_what_they_cannot_do(tmp_path):
    with pytest.raises(r.RlikeError, match="existing folder"):
        r.png(tmp_path / "absent" / "a.png")
    with pytest.raises(r.RlikeError, match="'width'"):
        r.png(tmp_path / "a.png", width=1e6)
    with pytest.raises(r.RlikeError, match="has not been called yet"):
        r.lines([1, 2])


def test_a_script_leaves_settings_alone_and_writes_an_unclosed_file(tmp_path):
    script = f"""
import sys, rlike as r
assert "matplotlib" not in sys.modules
import matplotlib
before = dict(matplotlib.rcParams)
r.plot([1, 2])
assert dict(matplotlib.rcParams) == before
r.png({str(tmp_path / "a.png")!r}); r.plot([1, 2])
"""
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True, timeout=120)
    assert (tmp_path / "a.png").exists()


def test_a_console_shows_nothing_for_a_drawn_histogram(capsys):
    scope = {"hist": r.hist}
    for line in ("hist([1, 2])", "h = hist([1, 2])", "h.counts"):
        exec(compile(line, "<console>", "single"), scope)
    assert capsys.readouterr().out == "[1] 1 1\n"


def test_dev_new_sizes_the_screen_until_its_figure_is_closed():
    r.dev_new(width=9, height=4)
    r.plot([1, 2])
    assert r.current_axes().figure.get_size_inches().tolist() == [9, 4]
    plt.close("all")
    r.plot([1, 2])
    assert r.current_axes().figure.get_size_inches().tolist() == plt.rcParams["figure.figsize"]


def test_dev_new_refuses_a_bad_size_and_an_open_file():
    with pytest.raises(r.RlikeError, match="width"):
        r.dev_new(width=800)
    r.pdf(None)
    with pytest.raises(r.RlikeError, match="dev_off"):
        r.dev_new()
