import base64


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


for encode, decode in [
    (base64.b16encode, base64.b16decode),
    (base64.b32encode, base64.b32decode),
    (base64.b64encode, base64.b64decode),
    (base64.urlsafe_b64encode, base64.urlsafe_b64decode),
    (base64.b85encode, base64.b85decode),
    (base64.a85encode, base64.a85decode),
    (base64.z85encode, base64.z85decode),
    (base64.encodebytes, base64.decodebytes),
]:
    text = encode(b"\0\0\0\0hi\xfb\xff\xfe")
    print(text, decode(text))
    attempt(decode, "A~A")
    attempt(encode, "text")
