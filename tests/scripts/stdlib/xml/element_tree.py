import io
import xml.etree.ElementTree as ET

feed = ET.fromstring("""<?xml version="1.0"?>
<!DOCTYPE feed [<!ENTITY shop "A &amp; B"><!ATTLIST entry state CDATA "open">]>
<feed xmlns="urn:atom" xmlns:m="urn:media">
  <entry id="1"><title>&shop;</title><m:image m:size="2"/></entry>
  <entry id="2" state="shut"><title><![CDATA[<b>]]> é</title>tail</entry>
</feed>""")
spaces = {"": "urn:atom", "m": "urn:media"}
print([(entry.attrib, entry.findtext("title", namespaces=spaces)) for entry in feed])
print(feed.find("entry[@id='2']/title", spaces).tail, feed.find(".//m:image", spaces).attrib, feed.find("entry"))
print(ET.tostring(feed[0]), "".join(feed[1].itertext()))

root = ET.Element("list", kind='a"b')
for n in range(2):
    ET.SubElement(root, "item", {"n": str(n)}).text = "<é>" * n
root.append(ET.Comment("note"))
ET.indent(root)
ET.dump(root)
file = io.BytesIO()
ET.ElementTree(root).write(file, encoding="latin-1")
print(file.getvalue(), ET.tostring(root, "unicode", "html"))
file.seek(0)
print([(event, element.tag, element.text) for event, element in ET.iterparse(file, ["start", "end"])][:3])

for text in ["", "plain text", '{"a": 1}', "<a>", "<a></b>", "<a/><b/>", "<a>R&D</a>", "<a>&nbsp;</a>", "<a b=1/>",
             "<a b='1' b='2'/>", "<p:a/>", "\n<?xml version='1.0'?><a/>", "<a>\n\x00</a>", "<a><![CDATA[", "<a b='&'/>"]:
    try:
        ET.fromstring(text)
    except ET.ParseError as error:
        print(error, error.code)
