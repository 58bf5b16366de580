import html
from html import entities

print(len(entities.html5), entities.name2codepoint["lang"], entities.codepoint2name[233], entities.entitydefs["euro"])
print(html.unescape("&eacute; &notit; &bogus; &copy"))
