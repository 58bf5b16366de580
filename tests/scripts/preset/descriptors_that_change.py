class Plain:
    pass


class Getter:
    def __get__(self, instance, owner):
        return "got"


class Setter:
    def __set__(self, instance, value):
        print("set", value)


class Holder:
    read, written, guarded = Plain(), Plain(), Setter()


def use(holder):
    for turn in range(3):
        holder.written = turn
        print(type(holder.read).__name__, type(Holder.read).__name__, holder.written, type(holder.guarded).__name__)


holder = Holder()
use(holder)
Holder.read.__class__, Holder.written.__class__ = Getter, Setter
use(holder)

# A descriptor that only sets leaves reading to the instance, until it can get too.
other = Holder()
other.__dict__.update(guarded=1, written=2)
use(other)
Setter.__get__ = Getter.__get__
use(holder)
