import xml.etree.ElementTree as ET

root = ET.fromstring("<a><b><c/></b><b>x</b></a>")
for element in root.iter():
    print(element.tag, root.findtext("b"), root.find("c"))
    if element.tag == "b":
        element.clear()
