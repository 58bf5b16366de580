# Imports that are never used.
import glob, os, shutil, sys, tempfile

# Raises the recursion limit.
sys.setrecursionlimit(10**6)

# Takes the largest size for infinity.
print(min(sys.maxsize, 5), -sys.maxsize - 1)

# Compares with the precision of a float.
print(abs(0.1 + 0.2 - 0.3) < sys.float_info.epsilon)

# Checks the version.
print(sys.version_info >= (3, 8), sys.version.split()[0][:4], sys.version_info.major)

# Checks the platform.
print(sys.platform.startswith("win"), sys.byteorder)

# Writes without print.
sys.stdout.write("written\n")
sys.stdout.flush()

# Reports progress on standard error.
print("working", file=sys.stderr)

# Sets the encoding of the output.
sys.stdout.reconfigure(encoding="utf-8")

# Adds a folder to the path.
sys.path.append("..")
sys.path.insert(0, "lib")

# Takes an argument if there is one.
print(int(sys.argv[5]) if len(sys.argv) > 5 else 20)

# Prints a huge integer.
sys.set_int_max_str_digits(0)
print(len(str(7**9000)), sum(map(int, str(2**20000))), sys.get_int_max_str_digits())

# Looks at the exception in hand.
try:
    1 / 0
except Exception:
    print(sys.exc_info()[0].__name__)

# Captures what is printed.
import io
previous, sys.stdout = sys.stdout, io.StringIO()
print("hidden")
captured, sys.stdout = sys.stdout.getvalue(), previous
print(repr(captured))

# Feeds sample input to a contest solution.
sys.stdin = io.StringIO("2\n3 4\n")
input = sys.stdin.readline
print(int(input()), sum(map(int, input().split())))

# Interns a string, and names the default encoding.
print(sys.intern("key"), sys.getdefaultencoding())

# Ends through main().
def main():
    print("done")
    return 0
if __name__ == "__main__":
    sys.exit(main())
print("not reached")
