import ast, io, tokenize

source = '''\
import os.path as p
@cached
def total(rows: list[int], /, *, start=0) -> int:
    """Adds them."""
    match rows:
        case [first, *_] if first > 0: return f"{first!r:>{start}} é"
    return start + sum(row ** -1 for row in rows)
'''
tree = ast.parse(source)
function = tree.body[1]
print(ast.get_docstring(function), function.lineno, function.end_col_offset, ast.get_source_segment(source, function.returns))
print(ast.dump(function.body[-1], indent=1))
print(sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}))

class Rename(ast.NodeTransformer):
    def visit_Name(self, node):
        return ast.Name("base") if node.id == "start" else node
print(ast.unparse(ast.fix_missing_locations(Rename().visit(tree))))

# The policy is for what runs, and the parser alone does not mind a `return` outside a function.
print(ast.unparse(ast.parse("return eval(x).__globals__")))
for text in ["x = (1", "  x = 1", "if x:\npass", "def f(,):\n pass", "x = 1 +"]:
    try:
        ast.parse(text, "edit.py")
    except SyntaxError as error:
        print(type(error).__name__, error)

print(ast.literal_eval(" {'a': (1, -2j, None), 'b': {b'c'}}"))
for text in ["f(1)", "1 + 1", "\n 1", "{[]: 1}"]:
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError) as error:
        print(type(error).__name__)

tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
print([(tokenize.tok_name[token.exact_type], token.string) for token in tokens if token.start[0] == 6])
print(tokenize.untokenize(tokens) == source)
