import textwrap


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


text = "A well-known rule--keep it short. Supercalifragilistic words\tbreak."
attempt(textwrap.wrap, text, 14)
attempt(textwrap.wrap, text, 14, break_long_words=False, break_on_hyphens=False)
attempt(textwrap.fill, text, 40, initial_indent="* ", subsequent_indent="  ", fix_sentence_endings=True)
attempt(textwrap.wrap, text, 20, max_lines=2)
attempt(textwrap.shorten, text, 22, placeholder="...")
attempt(textwrap.shorten, text, 2)
attempt(textwrap.wrap, text, 0)
attempt(textwrap.dedent, "    a\n      b\n  \n    c\n")
attempt(textwrap.dedent, 1)
attempt(textwrap.indent, "a\n\nb", "> ")
