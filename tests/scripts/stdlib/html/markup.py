import html
from html.parser import HTMLParser


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


attempt(html.escape, "<a href='x'>\"&")
attempt(html.unescape, "&lt;&amp;&#65;&#x80;&#0;&#1;")


class Printer(HTMLParser):
    def handle_starttag(self, tag, attrs):
        print("start", tag, attrs, self.getpos())

    def handle_endtag(self, tag):
        print("end", tag)

    def handle_data(self, data):
        print("data", repr(data))

    def handle_comment(self, data):
        print("comment", data)

    def handle_decl(self, decl):
        print("decl", decl)


parser = Printer()
parser.feed("<!DOCTYPE html>\n<A HREF='?a=1&amp;b' hidden x=y>1 &lt; 2</a><br/><!-- note --><scr")
parser.feed("ipt>a<b</script>tail <b")
parser.close()
