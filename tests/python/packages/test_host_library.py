"""Modules of the host's standard library that are built on parts of the sandbox's: `pyexpat`, and `logging`."""

import pytest

from interpretthis import Config, Interpreter

EVENTS = """
from xml.parsers import expat
parser, outcome = expat.ParserCreate(namespace_separator=separator), []
parser.buffer_text = parser.ordered_attributes = parser.namespace_prefixes = is_tuned
kinds = "StartElement EndElement CharacterData StartCdataSection EndCdataSection Comment ProcessingInstruction XmlDecl"
for kind in f"{kinds} StartDoctypeDecl EndDoctypeDecl EntityDecl StartNamespaceDecl EndNamespaceDecl".split():
    setattr(parser, kind + "Handler", lambda *arguments, kind=kind: outcome.append((kind, *arguments)))
try:
    parser.Parse(document, True)
except expat.ExpatError as error:
    outcome = [str(error), error.code, parser.ErrorLineNumber, parser.ErrorColumnNumber, expat.ErrorString(error.code)]
"""
DOCUMENTS = [
    '<?xml version="1.0" encoding="utf-8"?>\n<a x="1">t\nu&amp;v<b/><![CDATA[<\n>]]><!--c--><?p d?></a>',
    '<a xmlns="u" xmlns:p="v" p:k="1" xml:lang="e"><p:b xmlns=""/></a>',
    '<!DOCTYPE r PUBLIC "p" "s"><r/>',
    '<!DOCTYPE r [<!ENTITY e "v&#65;"><!ENTITY f SYSTEM "x"><!ATTLIST r d CDATA "z">]><r>a&e;b</r>',
    '<?xml version="1.0" encoding="latin-1" standalone="yes"?><a>é</a>'.encode("latin-1"),
    *["<p:a/>", "<a>\n<b></a>", "", "<a/><b/>", "<a>&x;</a>"],
]
PROGRAMS = {
    "xml.dom.minidom": """
import xml.dom.minidom
outcome = xml.dom.minidom.parseString('<!--c--><a xmlns:p="v"><p:b p:k="2">t&amp;</p:b><![CDATA[x]]></a>').toprettyxml()
""",
    "xml.sax": """
import xml.sax
outcome = []
class Handler(xml.sax.ContentHandler):
    def startElement(self, name, attributes):
        outcome.append((name, dict(attributes), self._locator.getLineNumber(), self._locator.getColumnNumber()))
xml.sax.parseString(b'<a k="v">x\\n <b/></a>', Handler())
""",
    "plistlib": "import plistlib\noutcome = plistlib.loads(plistlib.dumps({'a': [1, 2.5, b'x', True]}))",
}


def mounting(package):
    return Interpreter(config=Config.agent(), packages=[package])


def assert_as_on_the_host(interpreter, code, **variables):
    exec(code, on_host := dict(variables))
    assert interpreter.execute(f"{code}\noutcome", variables).check().value == on_host["outcome"]


@pytest.mark.parametrize(("separator", "is_tuned"), [(None, False), (" ", False), (" ", True)])
def test_expat_tells_what_the_hosts_does(separator, is_tuned):
    interpreter = mounting("xml.parsers.expat")
    for document in DOCUMENTS:
        assert_as_on_the_host(interpreter, EVENTS, document=document, separator=separator, is_tuned=is_tuned)


@pytest.mark.parametrize("package", PROGRAMS)
def test_readers_of_xml_work(package):
    assert_as_on_the_host(mounting(package), PROGRAMS[package])


@pytest.mark.parametrize(
    "document", ['<!DOCTYPE r [<!ENTITY f SYSTEM "x">]><r>&f;</r>', "<!DOCTYPE r [<!ELEMENT r ANY>]><r/>"]
)
def test_what_expat_cannot_serve_is_refused(document):
    code = "from xml.parsers import expat\np = expat.ParserCreate()\np.ElementDeclHandler = print\np.Parse(text, True)"
    assert mounting("xml.parsers.expat").execute(code, {"text": document}).error.type_name == "NotImplementedError"


def test_a_parser_goes_on_after_a_checkpoint():
    first, second = mounting("xml.parsers.expat"), mounting("xml.parsers.expat")
    code = "from xml.parsers import expat\nparser, seen = expat.ParserCreate(), []\nparser.buffer_text = True"
    first.execute(f"{code}\nparser.EndElementHandler = seen.append\nparser.Parse('<a><b')").check()
    second.import_state(first.export_state())
    assert second.execute("parser.Parse('/></a>', True)\nseen").check().value == ["b", "a"]


def test_logging_is_configured_from_a_dict():
    code = """
import logging.config
old = logging.getLogger("old")
logging.config.dictConfig({
    "version": 1,
    "formatters": {"plain": {"format": "%(name)s %(message)s"}},
    "handlers": {"out": {"class": "logging.StreamHandler", "formatter": "plain", "stream": "ext://sys.stdout"}},
    "root": {"handlers": ["out"], "level": "INFO"},
})
logging.getLogger("new").info("shown")
old.error("disabled")
"""
    first, second = mounting("logging.config"), mounting("logging.config")
    assert first.execute(code).check().stdout == "new shown\n"
    second.import_state(first.export_state())
    quieter = "logging.config.dictConfig({'version': 1, 'incremental': True, 'handlers': {'out': {'level': 'ERROR'}}})"
    assert second.execute(f"{quieter}\nlogging.info('dropped')\nlogging.error('kept')").check().stdout == "root kept\n"
