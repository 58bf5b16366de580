"""read_file, http_fetch and --var-file read a file as it was saved."""

import json
from pathlib import Path

import pytest
from fetch_support import get
from loopback import reply

from interpretthis.tools import read_file

RUSSIAN = "товар;цена\nСклад сегодня закрыт, приходите завтра;3\n"
POLISH = "miasto;uwagi\nŁódź;Przesyłka zostanie wysłana w środę\nGdańsk;Proszę zadzwonić później\n"
GREEK = "είδος;τιμή\nΗ αποθήκη είναι κλειστή σήμερα;3\n"
FRENCH = "article;prix\nCafé crème, déjà payé à Noël;3\n"
SAVED = [
    *((encoding, RUSSIAN) for encoding in ("cp1251", "koi8-r", "cp866", "utf-16", "utf-16-le")),
    *((encoding, POLISH) for encoding in ("cp1250", "iso8859-2")),
    *((encoding, GREEK) for encoding in ("cp1253", "iso8859-7")),
    *((encoding, FRENCH) for encoding in ("cp1252", "mac-roman", "utf-8", "utf-8-sig", "utf-16-be", "utf-32")),
    ("cp1250", "město;poznámka\nPlzeň;Zásilka bude doručena ve čtvrtek\n"),
    ("gbk", "品名,数量\n仓库今天关门，请明天再来取货。,3\n"),
    ("big5", "品名,數量\n倉庫今天關門，請明天再來取貨。,3\n"),
    ("cp949", "품목,수량\n창고는 오늘 문을 닫습니다,3\n"),
    ("cp932", "品名,数量\n倉庫は本日お休みです,3\n"),
    ("utf-16-le", "item,price\nbolts,3\n"),
    ("utf-8", ""),
    pytest.param("utf-8", "id,name\n" * 40_000 + "1,Zoë\n", id="late"),
]


@pytest.mark.parametrize(("encoding", "text"), SAVED)
def test_each_reader_gives_the_text_that_was_saved(command, site, encoding, text):
    content = text.encode(encoding)
    Path("stock.csv").write_bytes(content)
    assert read_file(".").function("stock.csv") == text
    assert get(site, reply(content, content_type="text/csv"))["text"] == text
    assert json.loads(command("run", "-c", "x", "--json", "--var-file", "x=stock.csv").out)["value"] == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_json_variable_may_be_in_any_of_them(command, encoding):
    Path("rows.json").write_bytes(json.dumps([RUSSIAN], ensure_ascii=False).encode(encoding))
    assert command("run", "-c", "print(x[0], end='')", "--var-file", "x=rows.json").out == RUSSIAN
