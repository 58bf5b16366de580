"""The named character references of HTML."""

from _entity_tables import HTML4_NAMES, REFERENCES

__all__ = ["html5", "name2codepoint", "codepoint2name", "entitydefs"]

# Names alternate with their text, so that two slices make the table without a loop.
_parts = REFERENCES.split(" ")
html5 = dict(zip(_parts[::2], _parts[1::2], strict=True))
del _parts

entitydefs = {name: html5[name + ";"] for name in HTML4_NAMES.split()}
# HTML 5 moved the angle brackets to other code points.
entitydefs.update(lang="\u2329", rang="\u232a")
name2codepoint = dict(zip(entitydefs, map(ord, entitydefs.values()), strict=True))
codepoint2name = dict(zip(name2codepoint.values(), name2codepoint, strict=True))
