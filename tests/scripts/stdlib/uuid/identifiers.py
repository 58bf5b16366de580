import uuid


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


value = uuid.uuid5(uuid.NAMESPACE_DNS, "python.org")
print(repr(value), value.fields, value.bytes_le, value.version, value.variant, uuid.uuid3(uuid.NAMESPACE_URL, "a"))
print(uuid.UUID(value.urn) == value, uuid.NIL < value < uuid.MAX, uuid.uuid8(1, 2, 3))
for make in [uuid.uuid4, uuid.uuid6, uuid.uuid7]:
    print(make().version, make() != make())
print(uuid.uuid7() < uuid.uuid7(), uuid.uuid1(node=5, clock_seq=6).node)
attempt(uuid.UUID, "abc")
attempt(uuid.UUID, fields=(0, 0, 0, 256, 0, 0))
attempt(uuid.UUID)
