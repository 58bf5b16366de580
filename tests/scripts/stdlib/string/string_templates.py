import keyword
import string


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


print(string.punctuation, len(string.printable), string.capwords(" a  bC d"), string.capwords("a-b", "-"))
print(keyword.iskeyword("for"), keyword.iskeyword("match"), keyword.softkwlist, len(keyword.kwlist))
template = string.Template("$who owes ${amount}0 $$")
attempt(template.substitute, {"who": "Al"}, amount=4)
attempt(template.substitute, who="Al")
attempt(template.safe_substitute, who="Al")
print(template.get_identifiers(), template.is_valid(), string.Template("$1").is_valid())
attempt(string.Template("a\nb $1").substitute)


class Percent(string.Template):
    delimiter = "%"


attempt(Percent("%a $a %%").substitute, a=1)
formatter = string.Formatter()
print(list(formatter.parse("a{{b}}{0!r:>{1}}c")))
for text in ["{} {:>4}", "{0.real} {k[x]!r:^{1}}", "{} {0}", "{", "}", "{0!z}", "{k[x]y}", "{9}"]:
    attempt(formatter.format, text, 1, 7, k={"x": "v"})
