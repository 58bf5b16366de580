# An interactive main that is never called.
def main():
    print(int(input("How many? ")))

# A helper that saves, and is never called.
def save(text):
    with open("out.txt", "w") as file:
        file.write(text)

# A calculator for a branch that is not taken.
expression = "1 + 1"
print(2 if expression == "1 + 1" else eval(expression))

# Debugging code behind a flag.
DEBUG = False
if DEBUG:
    print(main.__code__.co_varnames, main.__globals__, object.__subclasses__())

# A method that is never used.
class Loader:
    def run(self, source):
        exec(compile(source, "<text>", "exec"))
print(Loader.__name__)

# An optional package.
try:
    import no_such_package as fast
except ImportError:
    fast = None
print(fast)

# A relative import with a fallback.
try:
    from .helpers import clean
except ImportError:
    def clean(text):
        return text.strip()
print(clean(" a "))

# A test for a package by __import__.
def has(package):
    try:
        __import__(package)
        return True
    except Exception:
        return False
print(has("no_such_package"))

# A process that is started only on another platform.
import os
if os.name == "nt":
    os.system("cls")

# A test for a notebook.
try:
    get_ipython()
except NameError:
    print("no notebook")

# Variables named like what is refused.
for file in ["a.txt"]:
    input, dir, vars = file, "b", 1
print(input, dir, vars)
