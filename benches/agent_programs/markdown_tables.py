"""Pull the tables out of Markdown, and write them as HTML."""
import html
import string
import textwrap

ROW = string.Template("<tr>$cells</tr>")
source = "\n".join(
    f"## Part {n}\n\nSome *words* about part {n}, and why <it> matters to everybody who reads this far.\n\n| a | b & c |\n|---|---|\n"
    + "".join(f"| {k} | x<{n * k}> |\n" for k in range(8))
    for n in range(350)
)
out = []
for line in source.splitlines():
    if line.startswith("#"):
        level = len(line) - len(line.lstrip("#"))
        out.append("<h{0}>{1}</h{0}>".format(level, html.escape(line[level:].strip())))
    elif line.startswith("|"):
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if not all(set(cell) <= set("-:") for cell in cells):
            out.append(ROW.substitute(cells="".join("<td>%s</td>" % html.escape(cell) for cell in cells)))
    elif line:
        out.append(textwrap.fill(html.escape(line), 40))
print(len("\n".join(out)), out[-1])
