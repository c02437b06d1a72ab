import csv
import io

from hypothesis import example, given
from hypothesis import strategies as st

from wirelens.streams.reports.spreadsheet import write_csv


def saved(*rows, columns=()):
    write_csv(rows, file := io.BytesIO(), columns)
    return file.getvalue()


@given(st.text(st.sampled_from('=+-@;," \t\r\n\x00\uff1da1'), max_size=8))
@example('=HYPERLINK("http://x.example")')
@example('a;"=1')
def test_no_cell_is_a_formula_with_either_separator(text):
    content = saved({"first": text, "second": text}).decode("utf-8-sig")
    for separator in ",;":
        rows = list(csv.reader(io.StringIO(content), delimiter=separator))
        assert len(rows) == 2
        cells = (cell.removesuffix("\r\n") for cell in rows[1])  # a stray quote takes it in
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r\uff1d"))]


def test_plain_text_and_numbers_stay_as_they_are():
    text = 'Zoë said "no"; shares fell -3, a+b=c'
    content = saved({"text": text, "change": -2.5, "none": None})
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1] == [text, "-2.5", ""]


def test_an_empty_list_has_its_header():
    assert saved(columns=["time", "actor"]).decode("utf-8-sig") == "time,actor\r\n"
