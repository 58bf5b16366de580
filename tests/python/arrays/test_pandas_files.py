"""pandas' readers and writers agree with the real ones, and a long CSV file is read in little memory."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy_beside import differences

from interpretthis import Config, Interpreter

pd = pytest.importorskip("pandas")

SETUP = """
import io
import pandas as pd

def read(text, **options):
    frame = pd.read_csv(io.StringIO(text), **options)
    return [frame.to_dict("split"), [str(dtype) for dtype in frame.dtypes], frame.to_csv(), frame.to_json()]
"""
numbers = st.integers(-999, 999).map(str) | st.floats(allow_nan=False).map(repr)
oddities = st.sampled_from(["", "NA", "nan", "True", "false", " 7 ", "1e", "-", "007", '"1"', '"a,b"', '"x\ny"', 'é"'])
lines = st.lists(numbers | oddities, min_size=1, max_size=3).map(",".join)
OPTIONS = [{}, {"header": None, "names": list("wxyz")}, {"dtype": "str"}, {"index_col": 0}, {"usecols": [0, 2]}]
OPTIONS += [{"skiprows": [1]}, {"keep_default_na": False}, {"na_values": ["-", 7]}, {"skip_blank_lines": False}]


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(st.lists(lines, max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_read_csv(rows, newline):
    text = newline.join(["a,b,c", *rows])
    assert not differences([f"read({text!r}, **{options})" for options in OPTIONS], SETUP)


@settings(derandomize=True, deadline=None, database=None, max_examples=10)
@given(st.lists(st.none() | st.text("aB1 ,", max_size=6), max_size=5), st.sampled_from(["str", "string", "object"]))
def test_string_methods(texts, dtype):
    calls = ["title()", "len()", "strip(', ')", "contains('b', case=False)", "split(',', expand=True)", "split()"]
    calls += ["extract('(a+)(B)?')", "replace('[aB]', '-', regex=True)", "zfill(4)", "isdigit()", "cat(sep='|')"]
    assert not differences([f"pd.Series({['a', *texts]}, dtype={dtype!r}).str.{call}" for call in calls], SETUP)


def test_a_long_file_is_read_in_little_memory():
    rows = (f"{row},2024-{row % 12 + 1:02}-15,region {row % 9},{row * 0.37:.2f},{row % 7}" for row in range(200_000))
    text = "\n".join(["id,day,region,price,count", *rows])
    code = "import pandas as pd\nf = pd.read_csv('a.csv', parse_dates=['day'])\nstr(f.dtypes), float(f.price.sum())"
    result = Interpreter(config=Config.agent(max_memory_bytes=24 << 20)).execute(code, files={"a.csv": text})
    frame = pd.read_csv(io.StringIO(text), parse_dates=["day"])
    assert result.ok, result.error
    assert result.value == (str(frame.dtypes), frame.price.sum())


def test_distinct_strings_are_analysed_in_little_memory_and_written_within_the_default_operations():
    text = "\n".join(["id,name,kind", *(f'{row},"Smith, no. {row * 7919}",{row % 3}' for row in range(200_000))])
    code = """
import pandas as pd
f = pd.read_csv("a.csv")
sizes = f.merge(pd.DataFrame({"kind": [0, 1, 2], "label": list("xyz")})).groupby("label").size().tolist()
sizes, f.name[199_999]
"""
    result = Interpreter(config=Config(max_memory_bytes=32 << 20)).execute(code, files={"a.csv": text})
    assert result.check().value == ([66_667, 66_667, 66_666], "Smith, no. 1583792081")
    written = Interpreter().execute(code + "f.to_csv(index=False)", files={"a.csv": text})
    assert written.check().value == text + "\n"


def test_packed_strings_last_through_a_checkpoint():
    texts, first, second = [f"é{number}" for number in range(5000)] + ["", None], Interpreter(), Interpreter()
    first.execute("import pandas as pd\ns = pd.Series(texts)\ndel texts", {"texts": texts}).check()
    second.import_state(first.export_state())
    assert second.execute("s.sort_values().dropna().tolist()").check().value == sorted(texts[:-1])


def test_read_csv_works_with_a_collection_at_every_allocation():
    interpreter = Interpreter()
    text = 'a,b,c\n1,"x""y",2024-01-02\nz,long enough to be on the heap,2024-01-03'
    code = "[column.tolist() for _, column in pd.read_csv(io.StringIO(text), parse_dates=['c']).items()]"
    expected = interpreter.execute(SETUP + code, {"text": text}).check().value
    interpreter._stress_collector()
    assert interpreter.execute(code).check().value == expected


def test_signed_zeros_and_padded_infinities():
    columns = ["-0\n1", "-0\n1.5", "1.5\n-0", "-0\nNA", "-0\nNA\n1.5", " inf\n1", "-inf \n1", "-inf\n 1e3 "]
    expressions = [f"read({'a' + chr(10) + column!r})" for column in columns]
    expressions += ["pd.to_numeric(['-0', '1.5'])", "read('a\\n-999\\n1', na_values=[-999])"]
    assert not differences(expressions, SETUP)


@pytest.mark.parametrize("cells", ['<row r="{}"/><row><c><v>1</v></c></row>', '<row><c r="{}"/><c><v>1</v></c></row>'])
def test_a_place_far_outside_a_sheet_is_damage(cells):
    source = """
import io, zipfile
import pandas as pd
sound, damaged = io.BytesIO(), io.BytesIO()
pd.DataFrame([1]).to_excel(sound)
with zipfile.ZipFile(sound) as old, zipfile.ZipFile(damaged, "w") as new:
    for name in old.namelist():
        new.writestr(name, sheet if "worksheets/" in name else old.read(name))
pd.read_excel(damaged)
"""
    sheet = f"<worksheet><sheetData>{cells.format(2**64 - 1)}</sheetData></worksheet>"
    assert "damaged" in Interpreter().execute(f"sheet = {sheet!r}" + source).error.message
