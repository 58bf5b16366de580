import array, gzip, io, zipfile, zlib

text = b"".join(b"row %d,%d\n" % (n, n * n % 97) for n in range(300))
print([(len(packed), zlib.crc32(packed)) for level in (0, 1, 6, 9) for packed in [zlib.compress(text, level)]])
print(gzip.compress(b"hello"), zlib.adler32(array.array("h", [1, 2])))

stream = zlib.compressobj(zdict=b"row ")
start = stream.compress(b"row 1") + stream.flush(zlib.Z_SYNC_FLUSH)
twin = stream.copy()
for ending in (stream.flush(), twin.compress(b"!") + twin.flush()):
    print(zlib.decompressobj(zdict=b"row ").decompress(start + ending))

reader = zlib.decompressobj(-15)
print(reader.decompress(zlib.compress(text, wbits=-15) + b"rest", 7), bool(reader.unconsumed_tail))
print(len(reader.copy().flush()), len(reader.flush()), reader.eof, reader.unused_data)

for damaged in (b"", b"not zlib", zlib.compress(text)[:-9], zlib.compress(text)[:-1] + b"?"):
    try:
        zlib.decompress(damaged)
    except zlib.error as error:
        print(error)

file = io.BytesIO()
with gzip.GzipFile("rows.csv.gz", "wb", fileobj=file, mtime=1) as packed, io.TextIOWrapper(packed, "utf-8") as lines:
    lines.write("é\nb\n")
print(file.getvalue())
with gzip.open(io.BytesIO(file.getvalue() * 2), "rt", encoding="utf-8") as lines:
    print(list(lines))
for damaged in (b"plain", file.getvalue()[:-3], file.getvalue()[:-8] + bytes(8)):
    try:
        gzip.decompress(damaged)
    except (OSError, EOFError) as error:
        print(repr(error))

file = io.BytesIO()
with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
    archive.mkdir("empty")
    with archive.open("data/é.csv", "w", force_zip64=True) as member:
        member.write(text)
    archive.comment = b"rows"
print(zlib.crc32(file.getvalue()), zipfile.is_zipfile(file), zipfile.is_zipfile(io.BytesIO(text)))
archive = zipfile.ZipFile(file)
archive.printdir()
print(archive.infolist(), archive.testzip(), archive.comment)
with archive.open("data/é.csv") as member:
    print(member.readline(), member.seek(-11, 2), member.read(), member.seek(4), member.read(3))
root = zipfile.Path(archive)
print([path.at for path in root.iterdir()], [path.stem for path in root.rglob("*.csv")], (root / "data").is_dir())
try:
    archive.read("absent")
except KeyError as error:
    print(error)
