import copy
import hashlib
import hmac
import io


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for name in sorted(hashlib.algorithms_guaranteed):
    state = hashlib.new(name, b"The quick")
    twin = state.copy()
    state.update(bytearray(b" brown fox" * 30))
    length = [9] if name.startswith("shake") else []
    print(state.name, state.digest_size, state.block_size, state.hexdigest(*length), twin.digest(*length)[:4])
    if not length:
        print(hmac.new(b"key" * 50, b"message", name).hexdigest(), hashlib.pbkdf2_hmac(name, b"pw", b"salt", 3, 70).hex())
print(hashlib.md5(b"", usedforsecurity=False).hexdigest(), hashlib.new("SHA-256").name, hashlib.blake2s.SALT_SIZE)
print(hashlib.blake2b(b"data", digest_size=8, key=b"k", salt=b"s", person=b"p").hexdigest(), hashlib.blake2s(key=b"k").hexdigest())
print(hashlib.file_digest(io.BytesIO(b"abc"), "sha1").hexdigest(), hashlib.pbkdf2_hmac("sha1", b"p" * 99, b"", 2).hex())
code = hmac.new(b"key", digestmod=hashlib.sha256)
twin = code.copy()
code.update(b"message")
print(code.name, code.digest() == hmac.digest(b"key", b"message", "sha256"), twin.hexdigest())
print(hmac.compare_digest("abc", "abc"), hmac.compare_digest(b"abc", b"abd"), hmac.compare_digest(b"ab", b"abc"))
show(lambda: hashlib.sha256("text"), lambda: hashlib.sha256(1), lambda: hashlib.new("md6"), lambda: hashlib.blake2b(digest_size=65))
show(lambda: hashlib.pbkdf2_hmac("md5", b"", b"", 0), lambda: hmac.new("key", b"", "md5"), lambda: hmac.new(b"key"))
show(lambda: hmac.compare_digest("a", b"a"), lambda: hmac.compare_digest("é", "é"))

# Every length around the ends of the first blocks, whole and in two pieces, with and without a key.
for start in (hashlib.blake2b, hashlib.blake2s):
    summary = hashlib.md5()
    for length in (0, 1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 700):
        data = bytes([index * 7 % 256 for index in range(length)])
        for options in ({}, {"key": b"k" * start.MAX_KEY_SIZE, "salt": b"s" * start.SALT_SIZE, "digest_size": 5}):
            pieces = start(data[: length // 2], **options)
            pieces.digest(), pieces.update(data[length // 2 :])
            summary.update(start(data, **options).digest() + pieces.digest())
    print(summary.hexdigest())
show(lambda: copy.copy(hashlib.md5()))
