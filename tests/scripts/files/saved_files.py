import csv
import json
from pathlib import Path

Path("out").mkdir()
for path in sorted(Path("saved").iterdir()):
    encoding = path.suffixes[0][1:]
    target = Path("out") / path.name
    print(path.name)
    if path.suffix == ".csv":
        with open(path, encoding=encoding, newline="") as source:
            rows = list(csv.DictReader(source))
        print(rows)
        with open(target, "w", encoding=encoding, newline="") as sink:
            writer = csv.DictWriter(sink, list(rows[0]), delimiter=";")
            writer.writeheader()
            writer.writerows(rows)
        with open(target, "a", encoding=encoding, newline="") as sink:
            csv.writer(sink).writerow(["Åsa", "", 1])
    elif path.suffix == ".json":
        with path.open(encoding=encoding) as source:
            data = json.load(source)
        print(data)
        with target.open("w", encoding=encoding, newline="\r\n") as sink:
            json.dump(data, sink, indent=1, ensure_ascii=False)
    else:
        for newline in (None, "", "\n", "\r", "\r\n"):
            with open(path, encoding=encoding, newline=newline) as source:
                print(list(source), repr(source.newlines))
        path.write_text(path.read_text(encoding).upper(), encoding)
    if " crlf" in path.name:
        # As a script reads it when it does not know the encoding.
        for errors in ("strict", "replace", "ignore"):
            try:
                print(ascii(path.read_text(errors=errors)[:12]))
            except UnicodeDecodeError as error:
                print(error)
        if path.suffix == ".json":
            for mode in ("r", "rb"):
                try:
                    print(json.load(open(path, mode)))
                except ValueError as error:
                    print(type(error).__name__, error)
