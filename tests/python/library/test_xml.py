"""`xml.etree.ElementTree` agrees with the host's, reads nothing that a document names, and stops bombs."""

import pytest
from agreement import edited, same_outcome, seeded
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretthis import Interpreter, LimitExceededError

IMPORT = "import xml.etree.ElementTree as ET\n"
DOCUMENTS = [
    """<a x="1" y='&lt;&#65;'>t<b/>é&amp;<![CDATA[<c>]]><!-- c --><?p d?>\n</a>\n""",
    """<r xmlns="u" xmlns:p="v"><p:b p:k="1" xml:lang="e">x</p:b>\r\n<c xmlns=""/></r>""",
    """<!DOCTYPE r [<!ENTITY e "v"><!ENTITY m "<i a='&e;'>&e;</i>"><!ATTLIST r d CDATA "z">]><r>&m;&e;</r>""",
]
SHOP = """<shop xmlns:n="urn:n"><item id="1"><name>a</name><n:tag/></item><item id="2"><name>b</name><name>c</name>
<item><name>a</name></item></item><note>a</note></shop>"""
STEPS = ["item", "name", "*", ".", "..", "n:tag", "{*}tag", "{urn:n}*"]
TESTS = ["", "", "[@id]", "[@id='2']", "[@id!='2']", "[name]", "[name='a']", "[.='a']", "[1]", "[last()]", "[last()-1]"]


@settings(seeded, max_examples=120)
@given(edited(DOCUMENTS, ["", *"<>&;\"' =/!-?]a\n\x01é#"]), st.integers(0, 90), st.booleans())
def test_a_document_is_read_or_refused_as_in_the_host(text, cut, is_bytes):
    data = text.encode() if is_bytes else text
    code = IMPORT + "outcome = attempt(lambda: ET.tostring(ET.fromstringlist(pieces)))"
    same_outcome(code, pieces=[data[:cut], data[cut:]])


@seeded
@given(st.lists(st.tuples(st.sampled_from(["/", "//"]), st.sampled_from(STEPS), st.sampled_from(TESTS)), max_size=3))
def test_paths_find_what_the_host_finds(steps):
    path = "." + "".join(("/" if name in (".", "..") else slash) + name + test for slash, name, test in steps)
    code = IMPORT + "outcome = [ET.tostring(each) for each in ET.XML(text).findall(path, {'n': 'urn:n'})]"
    same_outcome(code, text=SHOP, path=path)


@pytest.mark.parametrize(
    "doctype",
    [
        '[<!ENTITY e SYSTEM "secret.txt">]',
        '[<!ENTITY e SYSTEM "file:///workspace/secret.txt">]',
        'SYSTEM "entities.dtd"',
        '[<!ENTITY % more SYSTEM "entities.dtd"> %more;]',
    ],
)
def test_nothing_that_a_document_names_is_read(doctype):
    interpreter = Interpreter(files={"secret.txt": "secret", "entities.dtd": '<!ENTITY e "secret">'})
    error = interpreter.execute(IMPORT + "ET.XML(text)", {"text": f"<!DOCTYPE a {doctype}><a>&e;</a>"}).error
    assert error.message.startswith("undefined entity &e;")


@pytest.mark.parametrize("root", ["<a>&e12;</a>", "<a b='&e12;'/>"])
def test_an_entity_bomb_ends_at_the_memory_limit(root):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    text = f'<!DOCTYPE a [<!ENTITY e0 "laughs and more laughs">{entities}]>{root}'
    error = Interpreter().execute(IMPORT + "ET.XML(text)", {"text": text}).error
    assert isinstance(error, LimitExceededError) and error.limit_name == "max_memory_bytes"


def test_a_deep_document_is_read_and_written():
    code = IMPORT + "root = ET.XML('<a>' * 5000 + 'x' + '</a>' * 5000)\nlen(ET.tostring(root)), len(list(root.iter()))"
    assert Interpreter().execute(code).check().value == (35001, 5000)
