import csv
import io


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def read(text, **options):
    show(lambda: list(csv.reader(io.StringIO(text, newline=""), **options)))


def write(*rows, **options):
    stream = io.StringIO()
    show(lambda: csv.writer(stream, **options).writerows(rows) or stream.getvalue())


read('a,"b ""c""\r\nd",é\r\n\r\n,\n"x"y, "z"\n"open')
read('a§ "b§"§  c', delimiter="§", skipinitialspace=True)
read('a\\,b,"c\\"d",e\\\nf', escapechar="\\")
for quoting in range(6):
    read(',"",1,"2"', quoting=quoting)
    write([1, 2.5, True, None, "", "a b", b"x"], quoting=quoting)
read('"a"b', strict=True)
read('"a', strict=True)
read("a", quoting=csv.QUOTE_NONNUMERIC)
show(lambda: list(csv.reader(["a\nb"])))
show(lambda: list(csv.reader([b"a"])))
write(["a,b", 'c"d', "e\nf"], [""], [], [None], "xy")
write(['a"b', "c\\"], escapechar="\\", doublequote=False, lineterminator="!")
write(["a,b"], quoting=csv.QUOTE_NONE)
write([""], quoting=csv.QUOTE_NONE)
write(1)
for options in [{"delimiter": ""}, {"delimiter": '"'}, {"quotechar": 1}, {"quoting": 9}, {"delimeter": ";"},
                {"lineterminator": None}, {"escapechar": "\n"}, {"dialect": "none"}, {"quotechar": None, "quoting": 1}]:
    read("", **options)
print(csv.field_size_limit(3), csv.field_size_limit())
read("ééé,abcd")
csv.field_size_limit(1000)


class Pipes(csv.excel):
    delimiter = "|"


csv.register_dialect("pipes", Pipes, quotechar="'")
write(["a|b", 1], dialect="pipes")
write(["a", 1], dialect=csv.unix_dialect)
print(csv.list_dialects(), csv.get_dialect("pipes").quotechar, csv.unregister_dialect("pipes"), csv.Error)
show(csv.Dialect)

records = csv.DictReader(["a,b", "1,2", "", "3,4", "5", "6,7,8"], restkey="rest", restval="?")
print(records.fieldnames, [(record, records.line_num) for record in records])
print(list(csv.DictReader(["1,2", "3,4"], iter("aa"))), list(csv.DictReader([])), csv.DictReader[str])
stream = io.StringIO()
writer = csv.DictWriter(stream, ["a", "b"], restval="-")
print(writer.writeheader(), writer.writerow({"b": 1}), writer.writerows([{"a": 2}]), repr(stream.getvalue()))
show(lambda: writer.writerow({"c": 1}))
show(lambda: csv.DictWriter(stream, [], extrasaction="skip"))

for sample in ["name;age\nAda;36\nAlan;41\n", "1\t2\r\n3\t4\r\n", "'a', 'b''c', 3\n'd', 'e', 4\n", "a|b c\nd|e\n"]:
    dialect = csv.Sniffer().sniff(sample)
    print([dialect.delimiter, dialect.quotechar, dialect.doublequote, dialect.skipinitialspace], csv.Sniffer().has_header(sample))
show(lambda: csv.Sniffer().sniff("a,b\nc,d", delimiters=";"))
