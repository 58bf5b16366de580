import codecs, io

for name in ("shift_jis", "gb18030", "euc_kr", "big5", "iso2022_jp", "utf-16"):
    file = io.BytesIO()
    writer = codecs.getwriter(name)(file)
    writer.write("中")
    writer.writelines(["文\r\n", "a"])
    file.seek(0)
    reader = codecs.getreader(name)(file)
    print(file.getvalue(), reader.readline(), reader.readlines())

print("Bücher.example。".encode("idna"), b"xn--bcher-kva.example".decode("idna"), "münchen".encode("punycode"))
print(list(codecs.iterencode("a.ü", "idna")), list(codecs.iterdecode([b"\x1b$BF", b"|K\\"], "iso2022_jp")))
print(codecs.utf_8_decode(b"a\xc3"), codecs.utf_16_le_encode("é"), codecs.escape_decode(rb"a\n\x41\101\'"))
print(codecs.lookup_error("replace")(UnicodeEncodeError("ascii", "aéé", 1, 3, "")))
print(codecs.EncodedFile(io.BytesIO("é".encode()), "latin-1", "utf-8").read())

for name, data in ("gb18030", b"\xd64 \xd6\xd0 \xd64\xd64 abc"), ("euc_jp", b"\x8f \xa4\xa2\x8f\x8f abc"):
    print({"".join(codecs.iterdecode([data[:cut], data[cut:]], name, "replace")) for cut in range(len(data))})
broken_line = b"\x1b$BF|\nK\\\x1b(Bx"
print({"".join(codecs.iterdecode([broken_line[:cut], broken_line[cut:]], "iso2022_jp")) for cut in range(len(broken_line))})
