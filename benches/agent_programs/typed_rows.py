"""Reshape an API's records."""
import dataclasses
import json
from typing import NamedTuple, TypedDict

class Contact(TypedDict):
    name: str
    email: str
    tags: list[str]

class Key(NamedTuple):
    domain: str
    tier: int

@dataclasses.dataclass(frozen=True, order=True)
class Summary:
    domain: str
    tier: int
    count: int = 0

groups = {}
for n in range(9000):
    contact = Contact(name=f"user {n}".title(), email=f"U{n}@Corp{n % 45}.com".lower(), tags=["a", "b"][: n % 3])
    key = Key(contact["email"].partition("@")[2], len(contact["tags"]))
    old = groups.get(key) or Summary(*key)
    groups[key] = dataclasses.replace(old, count=old.count + 1)
report = [dataclasses.asdict(each) for each in sorted(groups.values(), reverse=True)]
print(len(report), json.dumps(report[:2]))
