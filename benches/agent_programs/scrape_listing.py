"""Read products out of a page."""
from html.parser import HTMLParser

class Products(HTMLParser):
    def __init__(self):
        super().__init__()
        self.rows, self.field = [], None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "li":
            self.rows.append({"id": int(attributes["data-id"])})
        self.field = attributes.get("class") if tag == "span" else None

    def handle_data(self, data):
        if self.field and data.strip():
            self.rows[-1][self.field] = data.strip()

page = "".join(
    f'<li data-id="{n}"><a href="/p?id={n}&amp;x=1"><span class="name">Tea &amp; cake {n}</span></a> <span class="price">${n % 50}.99</span></li>\n'
    for n in range(1100)
)
parser = Products()
parser.feed(f"<ul>{page}</ul>")
print(len(parser.rows), round(sum(float(row["price"].lstrip("$")) for row in parser.rows), 2), parser.rows[-1])
