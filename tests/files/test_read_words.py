"""Files as people, Windows and spreadsheets save them: the right words, or a question."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hiddenpaths as hp
from hiddenpaths import limits
from hiddenpaths.errors import InputError, LimitError
from hiddenpaths.files import FORMATS, parse_words

BITS = ["0011", "0011", "01", "110"]
COUNTED = "word,count\n0011,2\n01,1\n110,1\n"
LISTED = "0011\n0011\n01\n110\n"

SAME_BITS = {
    "list": LISTED,
    "list with a header": "Sequence\n" + LISTED,
    "list with a title": "My coin tosses\n\n" + LISTED,
    "list with a title and a header": "My coin tosses\nword\n" + LISTED,
    "list with comments": "# Exported: today\n# Source: a coin\n" + LISTED,
    "list in a fence": f"```text\n{LISTED}```\n",
    "list in quotes": '"0011"\n"0011"\n""\n"01"\n"110"',
    "list with stray blanks": " 0011 \n\n0011\t\n  \n01\xa0\n\u200b110",
    "list with an empty column": "0011,\n0011,\n01,\n110,\n,\n",
    "list guarded from Excel": '="0011"\n="0011"\n="01"\n="110"',
    "counts": COUNTED,
    "semicolons": COUNTED.replace(",", ";"),
    "tabs": COUNTED.replace(",", "\t"),
    "spaces after commas": COUNTED.replace(",", ", "),
    "no header": "0011,2\n01,1\n110,1",
    "count first": "2,0011\n1,01\n1,110",
    "reversed header": "Count ,WORD\n2,0011\n1,01\n1,110",
    "title": "Coin tosses\n" + COUNTED,
    "padded title": "Coin tosses,\n,\n" + COUNTED + ",\n,\n",
    "title with a comma": "Tosses, second try, Monday\n" + COUNTED,
    "title and no header": "Tosses,\n,\n0011,2\n01,1\n110,1",
    "export details": "Exported,2024-01-01\n" + COUNTED,
    "sep line": "sep=;\n" + COUNTED.replace(",", ";"),
    "total": COUNTED + "Total,4\n",
    "zero count": COUNTED + "1111,0\n",
    "counts as floats": "word,n\n0011,2.0\n01,1.000000E+00\n110,1",
    "two files joined": "word,count\n0011,2\n\ufeffword,count\n01,1\n110,1",
    "empty first column": ",word,count\n,0011,2\n,01,1\n,110,1",
    "another name for words": "tosses,count\n0011,2\n01,1\n110,1",
    "labels are no counts": "seq,label\n0011,1\n0011,0\n01,0\n110,2",
    "total of labels": "seq,label\n0011,1\n0011,0\n01,0\n110,2\nTotal,3",
    "ids are no counts": "id,bits\n5,0011\n6,0011\n7,01\n8,110",
    "a missing word": "id,seq,label\na,0011,1\nb,0011,0\nc,,1\nd,01,0\ne,110,1\nTotal,,3",
    "decimal commas": "seq;label\n0011;0,5\n0011;0,1\n01;1,5\n110;2,5",
    "line break in a cell": 'name,seq\n"a\nb",0011\nc,0011\nd,01\ne,110',
    "fasta": ">a\n00\n11\n\n>b, a note\n0011\n;comment\n>c\n01\n>d\n110",
}


@pytest.mark.parametrize("name", SAME_BITS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_layout_changes_nothing(name, newline):
    assert list(parse_words(SAME_BITS[name].replace("\n", newline))) == BITS


@pytest.mark.parametrize("name", [name for name in SAME_BITS if "line break" not in name])
@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_row_anywhere_changes_nothing(name, blank):
    lines = SAME_BITS[name].split("\n")
    for at in range(len(lines) + 1):
        assert list(parse_words("\n".join([*lines[:at], blank, *lines[at:]]))) == BITS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_the_encoding_changes_nothing(encoding, tmp_path):
    path = tmp_path / "mes mots é.CSV"
    path.write_text("word;count\r\ncafé;2\r\nl’œuf;1\r\n", encoding=encoding, newline="")
    assert list(hp.read_words(path)) == ["café", "café", "l’œuf"]


def test_a_guessed_encoding_is_pointed_out_and_can_be_overruled():
    content = "мама\nпапа".encode("cp1251")
    assert "encoding=" in parse_words(content).notes[0]
    assert list(parse_words(content, encoding="cp1251")) == ["мама", "папа"]


@pytest.mark.parametrize(
    ("text", "format", "words"),
    [
        ("b\na\nb", "lines", ["b", "a", "b"]),
        ("cat\n\ndog\nbird", "lines", ["cat", "dog", "bird"]),
        ("cafe\u0301", "lines", ["café"]),
        ("NA\nnan\nnull", "lines", ["NA", "nan", "null"]),
        ("[[]]\n{[]}", "lines", ["[[]]", "{[]}"]),
        ("B AE T\nAE", "lines", [("B", "AE", "T"), ("AE",)]),
        ("My list\nword\nB AE\nAE", "lines", [("B", "AE"), ("AE",)]),
        ("a b\nword\nb a", "lines", [("a", "b"), ("word",), ("b", "a")]),
        ("# a #\n# b #", "lines", ["#a#", "#b#"]),
        ("0 1 1\n1 0", "lines", ["011", "10"]),
        ("HH,1\nK,1\nHH W,2", "table", [("HH",), ("K",), ("HH", "W"), ("HH", "W")]),
        ("a,1\nb,1\na,2", "table", ["a", "b", "a", "a"]),
        ("cat\n\nword\ndog", "lines", ["cat", "word", "dog"]),
        ("the,1\nword,2\nof,1", "table", ["the", "word", "word", "of"]),
        ("word,count\nab,1\n,2\ntotal,1", "table", ["ab", "", "", "total"]),
        (">x\nacGT\nNn\n>y\n>z\nA", "fasta", ["ACGTNN", "", "A"]),
        ("3 12\n2 11 0\n0\n1 3\n", "pautomac", [(11, 0), (), (3,)]),
        ("Training set\n\n2 2\n2 1 1\n0\n", "pautomac", [(1, 1), ()]),
        ("4 2\n1 2 0 1\n0 1 1\n1 0\n-1 1 0\n", "abbadingo", [(0, 1), ()]),
        ("2 2\n1 2 a b\n0 1 a\n", "abbadingo", ["ab"]),
    ],
)
def test_formats(text, format, words):
    read = parse_words(text)
    assert (read.format, list(read)) == (format, words)


MANY = "ACGT\nGGCA\nTTAC\n" * 20
QUESTIONS = [
    ("left,right\nab,ba\naa,bb", {"column": "right"}, "ba"),
    ("x1,ab,7\nx2,ba,8", {"column": 1}, "ab"),
    ("word,score\nab,3\nba,1", {"counts": "score"}, "ab"),
    ("word,n,count\nab,3,2\nba,1,2", {"counts": "count"}, "ab"),
    ("1,ab\n2,ba\n3,aa", {"column": 1}, "ab"),
    ("ab,0\nba,1", {"column": 0}, "ab"),
    ("ab,0.5\nba,0.25", {"counts": False}, "ab"),
    ("ab;1.000\nba;2", {"counts": False}, "ab"),
    ('ab,"1,000"\nba,2', {"counts": False}, "ab"),
    ("ab,-1\nba,2", {"counts": False}, "ab"),
    ("ab,\nba,2\naa,3", {"counts": False}, "ab"),
    ("ab,n/a\nba,2", {"counts": "n/a"}, "ba"),
    ("a,b\nab\nba", {"format": "lines"}, "a,b"),
    ("ab\n" * 600 + "a,b", {"format": "lines"}, "ab"),
    ('"ab\nba', {"format": "lines"}, '"ab'),
    ("><\n<>", {"format": "lines"}, "><"),
    ("0011\n1.10011E+11", {"format": "lines"}, "0011"),
    ("0011 12\n01 3", {"format": "table"}, "0011"),
    ("     12 ab\n      3 ba", {"format": "table"}, "ab"),
    ("0011 12\n01 3", {"tokens": True}, ("0011", "12")),
    ("00 11\n0110\n101", {"tokens": False}, "00 11"),
    ("primer\n" + MANY, {"skip": 1}, "ACGT"),
    ("primer\n" + MANY, {"header": False}, "primer"),
    ("id\n3\n2\n10\n", {"skip": 1}, "3"),
    ("Orchids\n>a\nACGT", {"skip": 1}, "ACGT"),
    ("3 2\n2 0 1\n1 1", {"format": "lines"}, "32"),
    ("1 2\n1 0", {"format": "pautomac"}, (0,)),
]


@pytest.mark.parametrize(("text", "answer", "first"), QUESTIONS, ids=lambda a: str(a)[:30])
def test_an_ambiguous_file_names_the_argument_that_settles_it(text, answer, first):
    ((argument, _),) = answer.items()
    with pytest.raises(InputError, match=f"{argument}="):
        parse_words(text)
    assert next(iter(parse_words(text, **answer))) == first


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no words"),
        (",,\n,,", {}, "no words"),
        ("word,count\n", {}, "header and no words"),
        ("word,count\nab,0", {}, "no words"),
        (",3\n,5", {}, "empty"),
        ("ab,2\nba,1,234\naa,1", {}, "Line 2 has 3 cells"),
        (COUNTED, {"column": "seq"}, "column='word'"),
        (COUNTED, {"column": 2}, "matches no columns"),
        (COUNTED, {"column": 1, "counts": 1}, "different"),
        (COUNTED, {"format": "xlsx"}, "one of lines"),
        (COUNTED, {"skip": -1}, "skip must"),
        (b"ab\nb\x00a", {}, "Line 2"),
        (b"PK\x03\x04\x14\x00\x81", {}, "Save the words as CSV"),
        (b"\x1f\x8b\x08\x00\x81", {}, "gzip"),
        ('[\n "ab",\n "ba"\n]', {}, "JSON"),
        ("@read\nACGT\n+\nIIII", {}, "FASTQ"),
        ("| word |\n|---|\n| ab |", {}, "Markdown"),
        (">a\n1 acgt acgt", {}, "Line 2"),
        ("3 2\n2 0 1\n1 1\n3 0 1", {}, "Line 4"),
        ("2 2\n0 1 0\n0 2 1 1", {}, "accepted"),
    ],
)
def test_refusals_name_the_cause(content, options, message):
    with pytest.raises(InputError, match=message):
        parse_words(content, **options)


def test_a_long_cell_is_read():
    assert list(parse_words("id,seq\na," + "AC" * 100_000)) == ["AC" * 100_000]


def test_a_huge_count_costs_nothing():
    assert list(parse_words("ab,1000000000000").counts) == [10**12]


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in tmp_path / "absent.txt", tmp_path:
        with pytest.raises(InputError, match="Cannot read"):
            hp.read_words(path)


def test_a_large_file_is_refused_unopened(tmp_path, monkeypatch):
    path = tmp_path / "large.txt"
    path.write_text(LISTED)
    monkeypatch.setattr(limits.FILE_BYTES, "most", 10)
    monkeypatch.setattr(type(path), "open", None)
    with pytest.raises(LimitError, match=r"large\.txt"):
        hp.read_words(path)


def test_the_display_shows_format_counts_and_alphabet_as_text():
    html = parse_words("Title\nword,count\n<b> &,3\n<b> <b>,4")._repr_html_()
    for part in "table", "7 words", "2 distinct", "&lt;b&gt;", "&amp;", "Title":
        assert part in html
    assert "<b>" not in html


@given(
    st.dictionaries(st.text('01ab,;"é', min_size=1), st.integers(1, 50), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
@settings(derandomize=True, deadline=None, max_examples=300)
def test_what_the_csv_module_writes_comes_back(counts, separator, quoting, encoding):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([("word", "count"), *counts.items()])
    assert Counter(parse_words(text.getvalue().encode(encoding))) == counts


PIECES = [*'\n\n\n\r\t ,,;">#=012ab²٣', "word", "count", "seq", "1 0", "2 2\n", "1e99", "```", "-1"]
OPTIONS = {
    "column": st.sampled_from([0, 1, -1, "word", "", 1.5]),
    "counts": st.sampled_from([False, True, 0, 1, "count"]),
    "header": st.booleans(),
    "tokens": st.booleans(),
    "skip": st.integers(0, 3),
    "format": st.sampled_from(FORMATS),
    "encoding": st.sampled_from(["utf-16", "ascii", "no such", "hex"]),
}


@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text() | st.binary(),
    st.just({}) | st.fixed_dictionaries({}, optional=OPTIONS),
)
@settings(derandomize=True, deadline=None, max_examples=2000)
def test_any_content_gives_words_or_our_own_error(content, options):
    try:
        words = parse_words(content, **options)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert words.distinct
        assert words.format in words._repr_html_()
