import csv
import functools
import gzip
import http.server
import io
import threading

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import RlikeError, RlikeWarning, lm, read_csv, read_csv2, read_table

CLEAN = "price,floor area,town\n1210.5,86,Zürich\n998,,Genève\n1295.75,92,None\n2362,140,Zürich\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "semicolons": SEMICOLONS.encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "stated separator": f"sep=;\n{SEMICOLONS}".encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "old Mac lines": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "empty rows": (",,\n" + CLEAN.replace("Genève\n", "Genève\n,,\n\n") + ",,").encode(),
    "rows that end in a separator": CLEAN.replace("\n", ",\n").replace("town,", "town").encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_spreadsheets_file_reads_like_the_clean_one(content, tmp_path):
    (tmp_path / "d.csv").write_bytes(content)
    found = read_csv(tmp_path / "d.csv")
    pd.testing.assert_frame_equal(found, read_csv(text=CLEAN))
    assert found.price.tolist() == [1210.5, 998, 1295.75, 2362]
    assert found.town.tolist() == ["Zürich", "Genève", "None", "Zürich"]


LONG = "a,b,c\n" + "1,2,3\n" * 50


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"House sales\n\n{CLEAN}", "line 1 .*title.*skip=2"),
        (f"House sales,,\n{CLEAN}", "line 1 .*title.*skip=1"),
        (f"House sales\n{SEMICOLONS}", "line 1 .*title.*skip=1"),
        ("Sales\nyear,total\n2020,1\n2021,2", "title.*skip=1"),
        (CLEAN + "Total,5\n", "line 6 .*skip=.*fill=True"),
        (LONG + "1,2\n1,2,3\n", "line 52 .*has 2"),
        (LONG + '"x,y",2\n', "line 52 .*has 2"),
        (LONG + "1,2,3,4\n1,2,3\n", "line 52 .*has 4"),
        (LONG + '1,2,"open\n1,2,3\n', "line 52 opens a quote"),
        ("a;b\n1,234;2\n", "line 2 has 1,234.*dec="),
        ("weight, kg;n\n1,5;3\n2,5;4\n", "sep="),
        ("a,b\n1,x,2\n1,y,3\n", "duplicate 'row.names'"),
        ("", "no lines"),
        ("a\0b", "binary"),
    ],
)
def test_what_is_no_clean_table_is_refused_by_line(text, words):
    with pytest.raises(RlikeError, match=words):
        read_csv(text=text)


def test_the_advice_of_the_messages_works():
    assert read_csv(text=f"House sales\n\n{CLEAN}", skip=2).shape == (4, 3)
    assert read_csv(text=LONG + "1,2\n", fill=True).c.isna().sum() == 1
    assert read_csv(text=LONG + "1,2\n", nrows=50).shape == (50, 3)
    assert read_csv(text="a;b\n1,234;2\n", dec=",").a.tolist() == [1.234]
    assert read_csv(text='a,b\n1,"open\n', quote="").b.tolist() == ['"open']
    assert read_csv2(text=CLEAN).price.sum() == 5866.25


def test_a_late_word_keeps_the_earlier_fields_as_written():
    assert read_csv(text="a,b\n" + "007,1\n" * 50 + "x,1\n").a.iloc[0] == "007"


def test_a_stray_blank_is_pointed_out():
    with pytest.warns(RlikeWarning, match="strip_white"):
        read_csv(text="a,b\n1,x\n2,x \n")


def test_numbers_with_thousands_marks_do_not_become_a_factor():
    frame = read_csv(text="y,x\n" + "".join(f'{at % 5},"{at},500"\n' for at in range(1, 20)))
    with pytest.raises(RlikeError, match="'x' holds numbers written as text"):
        lm("y ~ x", frame)


@given(st.lists(st.text("ab,;\"' \n#é", max_size=6).map("x{}z".format), min_size=1, max_size=8))
def test_any_text_survives_a_file(texts):
    file = io.StringIO()
    csv.writer(file).writerows([("n", "text"), *enumerate(texts)])
    assert read_csv(io.BytesIO(file.getvalue().encode())).text.tolist() == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("unit", ["µm", "±", "€5", "“q”"])
def test_symbols_do_not_mislead_the_decoder(unit, encoding):
    content = f"{unit},?\n{unit},#$%\n".encode(encoding)
    assert read_csv(io.BytesIO(content), header=False).V1.tolist() == [unit] * 2


def test_sources(tmp_path):
    (tmp_path / "d.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert read_csv(tmp_path / "d.csv.gz").shape == (4, 3)
    (tmp_path / "towns.txt").write_bytes("Москва 1\n".encode("cp1251"))
    assert read_table(tmp_path / "towns.txt", fileEncoding="cp1251").V1.tolist() == ["Москва"]
    with pytest.raises(RlikeError, match=r"Did you mean 'towns\.txt'"):
        read_table(tmp_path / "town.txt")


def test_a_url(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "house sales.csv").write_text(CLEAN, encoding="utf-8")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            root = f"http://127.0.0.1:{server.server_port}"
            assert read_csv(f"{root}/house sales.csv").shape == (4, 3)
            with pytest.raises(RlikeError, match="404"):
                read_csv(f"{root}/absent.csv")
        finally:
            server.shutdown()


def test_blanks_after_every_separator_are_no_part_of_the_values():
    assert list(read_csv(text="x, town\n1, Bern\n").town) == ["Bern"]
    assert list(read_csv(text="x, town\n1, Bern\n", strip_white=False).town) == [" Bern"]
