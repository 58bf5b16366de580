"""What a profile-guided build is trained on. `maturin build --release --pgo` runs it.

It leaves out `unseen_programs` and pyperformance, so that those stay a fair measure of that build.
"""

import textwrap
from pathlib import Path

import idioms
import latency

from interpretthis import Config, Interpreter

HERE = Path(__file__).parent
HIGH = 10**12
IDIOM_TURNS = 300


def main() -> None:
    config = Config(max_operations=HIGH, max_while_iterations=HIGH, max_memory_bytes=2**30)
    for folder in ("programs", "agent_programs"):
        for path in sorted((HERE / folder).glob("*.py")):
            Interpreter(config=config).execute(path.read_text(encoding="utf-8")).check()
    for idiom in idioms.IDIOMS.values():
        loop = f"def loop():\n    for i in range({IDIOM_TURNS}):\n{textwrap.indent(idiom, ' ' * 8)}\nloop()"
        idioms.sandbox()(f"{idioms.setup_for(idiom)}\n{loop}")
    for _ in range(20):
        interpreter = Interpreter(tools={"double": latency.double})
        for script in (latency.ONE_LINE, latency.SHORT_SCRIPT, latency.TEN_IMPORTS, latency.TOOL_LOOP):
            interpreter.execute(script).check()
        interpreter.execute("records", {"records": latency.RECORDS}).check()
        Interpreter().import_state(interpreter.export_state())


if __name__ == "__main__":
    main()
