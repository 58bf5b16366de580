"""Normalise tracked links and count them by site."""
from collections import Counter
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlparse, urlunparse

links = [
    f"https://{('www.', '', 'm.')[n % 3]}Site{n % 40}.example.com/p/{quote(f'item {n % 300}/é')}?utm_source=mail&id={n % 700}&q=a+b%26c#top"
    for n in range(1500)
]
seen, sites = set(), Counter()
for link in links:
    parts = urlparse(link)
    host = parts.hostname.removeprefix("www.").removeprefix("m.")
    query = sorted((key, value) for key, value in parse_qsl(parts.query) if not key.startswith("utm_"))
    clean = urlunparse((parts.scheme, host, parts.path.rstrip("/"), "", urlencode(query), ""))
    if clean not in seen:
        seen.add(clean)
        sites[host] += 1
print(len(seen), sites.most_common(3), urljoin(min(seen), "../about"))
