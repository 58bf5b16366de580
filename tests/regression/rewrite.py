"""Turns a file of CPython's tests into steps that can run in the sandbox, and fail one by one."""

import ast
from pathlib import Path
from typing import NamedTuple

from suites import CLASSES

HERE = Path(__file__).parent
REFUSED_ATTRIBUTES = """
    __bases__ __subclasses__ __mro__ __globals__ __code__ __closure__ __builtins__ __spec__ __loader__
    tb_frame gi_frame cr_frame ag_frame
""".split()
READ_ONLY_ATTRIBUTES = ["__class__", "__dict__"]
# The parts of `test.support` that are run, and not stood in for.
SUPPORT_HELPERS = (["testcase"], ["numbers"], ["ast_helper"])
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Step(NamedTuple):
    """One top-level statement, and the names that it binds."""

    source: str
    names: list[str]


class Program(NamedTuple):
    steps: list[Step]
    classes: list[str]


def shim_source(offered):
    """Binds `_harness`, and no other name that a test might use."""
    body = [
        node for name in ("shim_unittest.py", "shim_support.py", "shim_harness.py") for node in parse(HERE / name).body
    ]
    body = [node for node in body if not (isinstance(node, ast.ImportFrom) and node.module.startswith("shim_"))]
    loader = "".join(
        f"    if name == {name!r}:\n        import {name} as module\n        return module\n" for name in offered[1:]
    )
    (function,) = ast.parse(f"def _harness():\n  def load(name):\n{loader}\n  return Harness(load)").body
    function.body[:0] = body
    return ast.unparse(function) + "\n_harness = _harness()"


def parse(path):
    return ast.parse(path.read_bytes())


def statement(source):
    return ast.parse(source).body[0]


def out_of_scope(reason):
    return statement(f"_harness.out_of_scope({reason!r})").value


def names_bound_by(node):
    if isinstance(node, DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, ast.alias) and node.name != "*":
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.comprehension | ast.Lambda):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in names_bound_by(child)]


def isolated(node):
    """If the statement fails, the names that it binds raise the same error when they are used."""
    if isinstance(node, ast.FunctionDef) and not node.decorator_list and not node.args.defaults:
        return node
    targets = "".join(f"{name} = " for name in names_bound_by(node))
    guard = statement(f"try: pass\nexcept BaseException as _error: {targets}_harness.Unavailable(_error)")
    guard.body = [node]
    return guard


def is_test_class(node):
    if not isinstance(node, ast.ClassDef):
        return False
    has_tests = any(isinstance(item, DEFINITIONS) and item.name.startswith("test") for item in node.body)
    return has_tests or "multibytecodec_support.TestBase" in map(ast.unparse, node.bases)


class Rewriter(ast.NodeTransformer):
    """Replaces what would keep a whole class from compiling with something that is out of scope once it is reached."""

    def __init__(self, root, path, offered):
        self.root, self.offered = root, offered
        self.package = ".".join(["test", *path.parent.relative_to(root).parts])
        self.helpers = []

    def visit_Attribute(self, node):
        self.generic_visit(node)
        if node.attr in REFUSED_ATTRIBUTES or node.attr in READ_ONLY_ATTRIBUTES and not isinstance(node.ctx, ast.Load):
            return ast.Attribute(out_of_scope("refused by policy"), "refused", node.ctx)
        return node

    def visit_Expr(self, node):
        match node.value:
            # This would make a class of the tests for each kind of pool, through `globals()`.
            case ast.Call(ast.Name("create_executor_tests"), [_, ast.Name(tests)], []):
                return statement(f"class Threaded{tests}({tests}, ThreadPoolMixin, BaseTestCase): pass")
        return self.generic_visit(node)

    def visit_FunctionDef(self, node):
        self.generic_visit(node)
        if node.name == "__del__":
            node.decorator_list.append(out_of_scope("finalizers"))
        return node

    def visit_Call(self, node):
        match node:
            # Tests end with this to tidy up for the next.
            case ast.Call(ast.Attribute(attr="set_event_loop_policy"), [ast.Constant(None)]):
                return ast.Constant(None)
            case ast.Call(ast.Name("eval"), [ast.Constant(str(source))], []):
                try:
                    compile(source.strip(), "<eval>", "eval")
                    return self.visit(ast.parse(source.strip(), mode="eval").body)
                except (SyntaxError, ValueError):
                    pass
        return self.generic_visit(node)

    def visit_Import(self, node):
        return [self.import_module(alias) for alias in node.names]

    def import_module(self, alias):
        if alias.name in self.offered:
            return ast.Import([alias])
        self.note_helper(alias.name)
        module = alias.name if alias.asname else alias.name.partition(".")[0]
        if module in self.offered:
            return ast.Import([ast.alias(module)])
        return statement(f"{alias.asname or module} = _harness.module({module!r})")

    def visit_ImportFrom(self, node):
        module = ".".join(filter(None, [self.package if node.level else None, node.module]))
        self.note_helper(module)
        return [self.import_member(module, alias) for alias in node.names]

    def import_member(self, module, alias):
        if module in self.offered and alias.name not in REFUSED_ATTRIBUTES:
            return ast.ImportFrom(module, [alias], 0)
        if alias.name == "*":
            return ast.Pass()
        self.note_helper(f"{module}.{alias.name}")
        return statement(f"{alias.asname or alias.name} = _harness.member({module!r}, {alias.name!r})")

    def note_helper(self, module):
        top, *parts = module.split(".")
        if top == "test" and parts and (parts[0] != "support" or parts[1:] in SUPPORT_HELPERS):
            base = self.root.joinpath(*parts)
            self.helpers += [
                (module, path) for path in (base.with_suffix(".py"), base / "__init__.py") if path.exists()
            ]


def is_main_guard(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"


def program(root, path, offered, inlined=None):
    """The steps of a file. The helper modules that it imports come first, and share its globals."""
    inlined = {path} if inlined is None else inlined
    rewriter = Rewriter(root, path, offered)
    tree = parse(path)
    tree.body = [node for node in tree.body if not is_main_guard(node)]
    body = rewriter.visit(tree).body
    steps = []
    for module, helper in rewriter.helpers:
        if helper not in inlined:
            inlined.add(helper)
            own = program(root, helper, offered, inlined).steps
            names = sorted({name for step in own for name in step.names})
            getters = ", ".join(f"{name!r}: lambda: {name}" for name in names)
            steps += [*own, Step(f"_harness.add_helper({module!r}, {{{getters}}})", [])]

    future = ""
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            future += ast.unparse(node) + "\n"
            continue
        if is_test_class(node):
            node.body = [isolated(item) for item in node.body]
        steps.append(Step(future + ast.unparse(ast.fix_missing_locations(isolated(node))), names_bound_by(node)))
    classes = dict.fromkeys(
        name for node in body if isinstance(node, ast.ClassDef | ast.Assign) for name in names_bound_by(node)
    )
    return Program(steps, [name for name in classes if CLASSES.get(path.name, "") in name])
