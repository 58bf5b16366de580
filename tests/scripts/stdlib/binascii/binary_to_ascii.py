import binascii as b


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for data in (b"", b"a", b"\0\xff", b"caf\xc3\xa9 = ok \n.\n"):
    print(b.hexlify(data), b.b2a_base64(data), b.b2a_uu(data), b.b2a_qp(data), b.crc32(data), b.crc_hqx(data, 0))
    print(b.unhexlify(data.hex()), b.a2b_base64(b.b2a_base64(data)), b.a2b_uu(b.b2a_uu(data)), b.a2b_qp(b.b2a_qp(data)))
print(b.hexlify(b"abcde", ":", 2), b.b2a_base64(b"abc", newline=False), b.crc32(b"b", b.crc32(b"a")), b.b2a_qp(b"x" * 80))
for text in ("YQ", "YWJjY", "Y Q==", "=YQ==", "YQ===", "YQ=Q=", "YQ==YQ"):
    show(lambda: b.a2b_base64(text), lambda: b.a2b_base64(text, strict_mode=True))
show(lambda: b.unhexlify("abc"), lambda: b.unhexlify("zz"), lambda: b.unhexlify("é"), lambda: b.hexlify("a"))
show(lambda: b.b2a_uu(b"a" * 46), lambda: b.a2b_uu(b"!!!!"), lambda: b.a2b_base64(1))
