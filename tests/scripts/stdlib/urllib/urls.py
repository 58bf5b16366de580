from urllib import parse


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


url = parse.urlparse("HTTPS://me:pw@Example.com:8080/a/b;p?q=1&q=2+3&e=#top")
print(url, url.hostname, url.port, url.username, url.password, url._replace(fragment="").geturl())
print(parse.urlsplit(b"http://[::1]/x"), parse.urldefrag("a?b#c"))
print(parse.parse_qs(url.query), parse.parse_qsl(url.query, keep_blank_values=True))
print([parse.urljoin("http://a/b/c/d?q", link) for link in ["g", "../g", "/g", "//g", "?y", "#s", "../../../g/."]])
print(parse.quote("a b/é"), parse.quote_plus("a b/é"), parse.unquote("é%C3%A9%zz%ff"))
attempt(parse.urlencode, {"a": [1, "x y"], "b": None}, doseq=True)
attempt(parse.urlencode, "a=1")
attempt(parse.urlsplit, "http://[::1/")
attempt(lambda: parse.urlsplit("//a:99999").port)
attempt(parse.urlunparse, ("http", "", "", "a", "", ""))
