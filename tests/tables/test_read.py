import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.errors import CannotRun
from harness.tables.numbers import parse_number
from harness.tables.read import read_table

CLEAN = "地域,unit price,n\n東京,1234.5,1\n大阪,,2\n東京,-0.25,3\n"
SEMICOLONS = CLEAN.replace(",", ";")


def read(content, *options):
    return read_table(content.encode() if isinstance(content, str) else content, "t.csv", ["n"], *options)


def workbook(**sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


ROWS = [["地域", "unit price", "n"], ["東京", 1234.5, 1], ["大阪", None, "2"], ["東京", -0.25, 3]]
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "shift-jis": CLEAN.encode("cp932"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1234", "1.234"),
    "quoted decimal commas": CLEAN.replace("1234.5", '"1234,5"').replace("-0.25", '"-0,25"'),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "currency": CLEAN.replace("1234.5", "$1234.5").replace("-0.25", "-$0.25"),
    "units": CLEAN.replace("1234.5", "1234.5 km/h").replace("-0.25", "-0.25 km/h"),
    "accounting": CLEAN.replace("1234.5", '"R$ 1,234.50"').replace("-0.25", "(R$ 0.25)"),
    "a column with its own mark": '地域,unit price,n\n東京,"1 234,5 €",1.0\n大阪,,2.0\n東京,"-0,25 €",3.0\n',
    "unnamed columns": CLEAN.replace("\n", ",,,,\n", 1)
    .replace("1\n", "1,7,7,7,7\n")
    .replace("2\n", "2,7,7,7,7\n")
    .replace("3\n", "3,7,7,7,7\n"),
    "full width": CLEAN.replace("1234.5", "１２３４．５"),
    "na": CLEAN.replace(",,", ",N/A,"),
    "titles": "Prices, by region\nExported:,today,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "spaces and case": CLEAN.upper().replace(",", " , "),
    "separator at the end": CLEAN.replace("\n", ",\n"),
    "xlsx": workbook(notes=[["see next"]], data=[["Title"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_users_save_it_reads_as_the_clean_one(form):
    table = read(SAVED[form])
    np.testing.assert_equal(table.column("Unit_Price").numbers(), [1234.5, np.nan, -0.25])
    codes, texts = table.column("地域").texts()
    assert (codes.tolist(), texts, table.column("n").numbers().tolist()) == ([0, 1, 0], ["東京", "大阪"], [1, 2, 3])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,n\n", "no rows"),
        (b"\x00\x01\x02\xff" * 9, "not a text file"),
        (b"PK\x03\x04 damaged", "not a readable xlsx"),
        (workbook(one=ROWS, two=ROWS), "--sheet, from one, two"),
        (CLEAN + "京都,4\n", "row 5.*2 field"),
        (CLEAN + "京都,4,5,6\n", "row 5.*4 field"),
        (CLEAN.replace("1\n", "1,7,8\n"), "row 2.*5 field"),
        (CLEAN + '"京都,4,5\n', "row 5|quotes"),
        (CLEAN + "合計,1234.25,6\n", "row 5.*totals"),
        (CLEAN + "North Total,1,1\n京都,1,1\n", "row 5.*totals"),
        ("a,n\n" + "x,2.5\n" * 6 + ",15\n", "row 8.*sum of the other rows"),
        ('a,b,n\n1,"Best deal,1\n2,x,2\n3,24",3\n', "row 2.*takes in the next 2"),
        ("a\tn\n1.234\t1\n567\t2\n", "'1.234' the mark could be"),
        ("a;n\n1,234;1\n5;2\n", "'1,234' the mark could be"),
        ("a;n\n1.234;1\n5;2\n", "'1.234' the mark could be"),
        ("n,n\n1,2\n", "2 columns named"),
        (CLEAN.replace(",3", ",three"), "row 4, column 'n': 'three' is not"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_what_is_wrong_or_in_doubt_is_named(content, message):
    with pytest.raises(CannotRun, match=message):
        read(content).column("n").numbers()


def test_a_doubtful_mark_can_be_given():
    assert [read("a;n\n1,234;1\n", mark).column("a").numbers()[0] for mark in ",."] == [1.234, 1234]


def test_a_stray_word_far_down_a_large_file_is_found():
    column = read("n,a\n" + "1,2\n" * 300_000 + "x,2\n").column("n")
    assert not column.is_text()
    with pytest.raises(CannotRun, match="row 300002"):
        column.numbers()


@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", "\xa0,", "'."]))
def test_grouped_numbers(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_number(text, marks[1]) == (cents / 100, "")


def test_merged_cells_hold_for_each_of_their_rows():
    frame = pd.DataFrame({"region": ["a", "a", "b"], "shop": [1, 2, 3], "n": [4, 5, 6]}).set_index(["region", "shop"])
    frame.to_excel(output := io.BytesIO())
    assert read(output.getvalue()).column("region").texts()[0].tolist() == [0, 0, 1]


def test_prose_with_line_breaks_and_commas_is_one_cell():
    assert len(read('a,n\n"one, two, three\nfour, five",1\nx,2\n')) == 2


def test_a_long_header_is_read_and_too_many_columns_are_refused():
    def table(names):
        return read_table(f"{','.join(names)}\n{','.join('1' * len(names))}\n".encode(), "t.csv", names[:1])

    assert len(table([f"{'x' * 1000}{column}" for column in range(200)]).columns) == 200
    with pytest.raises(CannotRun, match="more than 20,000 columns"):
        table([f"c{column}" for column in range(20_001)])
