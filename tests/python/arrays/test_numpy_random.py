"""A seed gives the host numpy's own sequence, and leaves the generator where numpy leaves it."""

import pytest
from numpy_beside import differences

from interpretthis import Config, Interpreter

SETUP = """
import copy
r = np.random
def drawn(make, draw):
    source = make(12345)
    return draw(source), draw(source), source.random(), source.bytes(3)
"""
MAKERS = ["r.RandomState", "r.default_rng"]

LAWS = {
    "beta": ["0.5, 0.5", "2, 3", "0.5, 2", "1e-3, 1e-3", "[1, 2], [[3], [0.5]]", "0, 1"],
    "binomial": ["10, 0.3", "10, 0.8", "100, 0.5", "10**9, 0.4", "0, 0.5", "[5, 500], [0, 0.7]", "3, 2", "-1, 0.5"],
    "chisquare": ["3", "[1, 2]", "0"],
    "exponential": ["", "3.5", "-1"],
    "f": ["3, 5"],
    "gamma": ["0.3, 2", "1", "4.5, [1, 2]", "0"],
    "geometric": ["0.5", "0.01", "1", "0"],
    "gumbel": ["1, 2"],
    "hypergeometric": ["10, 5, 3", "50, 30, 20", "30, 50, 75", "10**6, 10**7, [5000, 7]", "1, 1, 3"],
    "laplace": ["1, 2"],
    "logistic": ["1, 2"],
    "lognormal": ["0.1, 0.5"],
    "logseries": ["0.6", "0.999", "1"],
    "negative_binomial": ["5, 0.3", "0.5, 0.01"],
    "noncentral_chisquare": ["3, 2", "0.5, 50"],
    "noncentral_f": ["3, 5, 2"],
    "normal": ["", "1, 2.5", "np.float32(0.1), np.int8(2)", "[0, 10], [[1], [2]]", "0, [1, -1]", "[1, 2, 3], [1, 2]"],
    "pareto": ["3"],
    "poisson": ["", "3", "50", "1e6", "[0, 10]", "-1"],
    "power": ["3"],
    "random": [""],
    "rayleigh": ["2"],
    "standard_cauchy": [""],
    "standard_exponential": [""],
    "standard_gamma": ["0.4", "3"],
    "standard_normal": [""],
    "standard_t": ["5"],
    "triangular": ["1, 2, 5", "0, [0, 1], 1", "2, 1, 3"],
    "uniform": ["", "-3, 7.5", "[0, 1], 5", "1, 0", "0, np.inf"],
    "vonmises": ["1, 2", "0, 1e-9", "3, 1e7"],
    "wald": ["3, 2"],
    "weibull": ["2", "0"],
    "zipf": ["2", "1.1", "1"],
    "multinomial": ["20, [1 / 6] * 6", "1000, [0.2, 0.5, 0.3, 0]", "0, [1]", "5, [0.8, 0.8, 0.1]"],
    "dirichlet": ["[1, 2, 3]", "[0.5] * 9", "[0.01, 0.02, 0.05]"],
    "choice": [
        "5", "list('abc')", "4, p=[0.1, 0.2, 0.3, 0.4]", "100, replace=False", "20000, replace=False",
        "np.arange(80) * 1.5, replace=False, p=np.arange(80) / 3160", "[]", "3, p=[1, 1, 0]", "[None, {}]",
    ],
}  # fmt: skip


def check(calls, makers=MAKERS, **options):
    expressions = [f"drawn({make}, lambda g: {call})" for make in makers for call in calls]
    assert "\n".join(differences(expressions, SETUP, **options)) == ""


def test_distributions():
    sizes = ["None", "()", "(30, 2)", "0"]
    calls = [(name, given + ", " * bool(given)) for name, cases in LAWS.items() for given in cases]
    check([f"g.{name}({given}size={size})" for name, given in calls for size in sizes])


def test_the_rare_branches_of_the_ziggurats():
    laws = ["standard_normal(", "standard_exponential(", "standard_gamma(0.7, ", "standard_gamma(2, ", "random("]
    check([f"g.{law}30000, '{dtype}')[::997]" for law in laws for dtype in ("f4", "f8")], ["r.default_rng"])


@pytest.mark.parametrize(("make", "method"), [("r.RandomState", "randint"), ("r.default_rng", "integers")])
def test_integers_of_every_dtype(make, method):
    dtypes = ["int", "bool", *[f"'{kind}{width}'" for kind in "iu" for width in (1, 2, 4, 8)]]
    bounds = ["2", "1", "3, 100", "-128, 128", "0, 256", "40000", "0, 2**32", "-5, 2**33", "-2**63, 2**63", "2**64"]
    bounds += ["[1, 2], 9", "[[0], [5]], [6, 100]", "[0, 2**63], 2**64", "3, 3", "1.5, 7.5", "np.int8(3), np.uint64(9)"]
    sizes = ["None", "(5, 2)"]
    check(
        [f"g.{method}({b}, size={size}, dtype={dtype})" for b in bounds for size in sizes for dtype in dtypes], [make]
    )


def test_shuffles():
    items = ["list(range(9))", "np.arange(9)", "np.arange(12).reshape(4, 3)", "bytearray(b'abcde')", "[]"]
    check([f"after({x}, g.shuffle)" for x in items] + [f"g.permutation({x})" for x in [*items[:3], "7", "0", "'a'"]])


def test_what_only_generators_have():
    grid = "np.arange(24).reshape(2, 3, 4)"
    calls = [
        f"g.{name}({grid}, axis={axis}).tolist()"
        for name in ("permuted", "permutation", "choice")
        for axis in (0, 1, -1)
    ]
    calls += [
        f"g.permuted({grid})", f"g.permuted({grid}.T).tolist()", f"after({grid}, lambda x: g.shuffle(x, 2))",
        f"g.choice({grid}, 2, False, axis=1)", "g.choice(20000, 900, False)[::50]",
        "g.choice(50, 9, False, shuffle=False)", "g.integers(1, 6, 9, endpoint=True)",
        "g.integers(0, 255, 9, 'u1', True)", "g.random(out=np.empty((2, 3)).T)",
        "g.standard_exponential(3, method='inv')", "g.multinomial([3, 9], [[0.5, 0.5], [0.1, 0.9]], (3, 2))",
        "g.multivariate_hypergeometric([16, 8, 4], 6, 3)", "g.multivariate_hypergeometric([160, 80, 40], 200)",
        "[child.random() for child in g.spawn(2)]", "g.bit_generator.state", "g.bit_generator.jumped(2).state",
        "g.bit_generator.advance(10**30).random_raw(2)", "copy.deepcopy(g).random()", "g.dirichlet([0.01, 0, 0], 2)",
    ]  # fmt: skip
    check(calls, ["r.default_rng"])


def test_what_only_random_states_have():
    calls = ["g.rand()", "g.rand(2, 3)", "g.randn()", "g.randn(3)", "g.tomaxint(3)", "g.random_integers(6, size=3)"]
    calls += ["(g.randn(), g.get_state()[2:], g.get_state()[1][:3])", "(g.randn(), copy.deepcopy(g).randn())"]
    calls += ["(state := g.get_state(), g.randn(3), g.set_state(state), g.randn(3))[1:]"]
    seeds = ["0", "2**32 - 1", "[1, 2, 3]", "[7]", "np.array([7])", "np.uint8(7)", "-1", "2**32", "1.5", "[]"]
    check(calls + [f"g.seed({seed})" for seed in seeds], ["r.RandomState"])


def test_bit_generators_and_seeds():
    sources = ["MT19937", "PCG64", "PCG64DXSM", "SFC64"]
    makers = [f"lambda seed: r.{kind}(r.{source}(seed))" for kind in ("Generator", "RandomState") for source in sources]
    check(["(g.normal(size=3), g.permutation(5), g.choice(2**40))"], makers)
    seeds = [
        "0",
        "2**200 + 5",
        "[1, 2, 3, 4, 5, 6]",
        "np.arange(3)",
        "r.SeedSequence(5, spawn_key=(1, 2))",
        "-1",
        "0.5",
    ]
    check([f"r.default_rng({seed}).random()" for seed in seeds] + ["r.SeedSequence(3).spawn(2)"], ["r.default_rng"])


def test_multivariate_normal():
    covariances = ["np.eye(3)", "np.diag([2, 1, 2])", "[[2, 0.3, 0.1], [0.3, 1, -0.4], [0.1, -0.4, 3]]"]
    check([f"g.multivariate_normal([1, 2, 3], {cov}, 4).round(9)" for cov in covariances])
    methods = ["eigh", "cholesky"]
    calls = [f"g.multivariate_normal([1, 2, 3], {covariances[2]}, method='{method}').round(9)" for method in methods]
    check(calls, ["r.default_rng"])


@pytest.mark.parametrize(
    "call",
    [
        "r.Philox(1)",
        "r.MT19937(1).jumped()",
        "r.binomial(2**60, 0.5)",
        "r.multivariate_normal(np.zeros(30), np.eye(30) + 1)",
        "r.set_state(('MT19937', [0] * 624, 624)); r.randn()",
    ],
)
def test_what_cannot_be_matched_is_refused(call):
    result = Interpreter().execute(f"import numpy as np\nr = np.random\n{call}")
    assert "NotImplementedError" in result.error.traceback


UNSEEDED = "import numpy as np\n(np.random.rand(), np.random.default_rng().random(), np.random.RandomState().rand())"


def test_unseeded_draws_follow_the_configured_seed():
    first, again, other = [Interpreter(config=Config(random_seed=seed)).execute(UNSEEDED).value for seed in (1, 1, 2)]
    assert first == again
    assert len({*first, *other}) == 6


def test_checkpoints_and_forks_go_on_with_the_same_draws():
    interpreter = Interpreter()
    interpreter.execute("import numpy as np\nrng = np.random.default_rng()\nrng.integers(9)\nnp.random.randn()").check()
    restored = Interpreter()
    restored.import_state(interpreter.export_state())
    source = "(np.random.randn(), np.random.rand(), int(rng.integers(2**30)), rng.spawn(1)[0].random())"
    copies = [interpreter.fork(), restored, interpreter]
    assert len({copy.execute(source).check().value for copy in copies}) == 1
