"""Take personal details out of messages."""
import hashlib
import re

PATTERNS = {"email": r"[\w.]+@[\w.]+\w", "phone": r"\+?\d[\d -]{8,}\d", "name": r"(?<=Dear )[A-Z]\w+"}
FINDER = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in PATTERNS.items()))
tokens = {}

def replace(match):
    token = f"<{match.lastgroup}:{hashlib.sha256(match[0].encode()).hexdigest()[:6]}>"
    tokens.setdefault(token, match[0])
    return token

messages = [f"Dear Person{n % 300},\nplease write to first.last{n % 500}@example.org or ring +44 20 7946 {n:04d} about order {n}.\nRegards" for n in range(3000)]
cleaned = ["\n".join("> " + line for line in FINDER.sub(replace, message).split("\n")) for message in messages]
print(len(tokens), cleaned[-1])
