"""What LangGraph, pydantic-ai and OpenAI Agents have in common: whose variables a script sees, and approval."""

import datetime
import io
import itertools
import json

import PIL.Image
import pytest
from chats import FRAMEWORKS, LangGraph

from interpretthis import Conversation, Tool, current_call, expose
from interpretthis.stores import MemoryStore, SQLiteStore, _cache
from interpretthis.tools import read_file
from interpretthis.workspace import Workspace

GONE = "no longer available"


@pytest.fixture(params=FRAMEWORKS)
def framework(request):
    return FRAMEWORKS[request.param]


@pytest.fixture
def effects():
    return []


@pytest.fixture(params=["framework", "plain"])
def shop(request, framework, effects):
    def notify(text: str) -> None:
        effects.append(text)

    def refund(cents: int) -> str:
        effects.append(cents)
        return "refunded"

    wrap = framework.tool if request.param == "framework" else lambda function: function
    return [wrap(notify), Tool(wrap(refund), requires_approval=True)]


def elsewhere(chat, framework, tools=(), **options):
    """The same agent as another process has it."""
    shared = {"checkpointer": chat.agent.checkpointer} if framework is LangGraph else {}
    return framework(tools, **options, **shared)


def test_users_who_start_from_one_history_diverge(framework):
    chat = framework()
    primer = chat.say(None, "seen = ['example']").history
    ada, bob = (chat.say(primer, f"seen.append('{name}')").history for name in ("ada", "bob"))
    assert chat.say(ada, "seen").told == ["['example', 'ada']"]
    assert chat.say(bob, "seen").told == ["['example', 'bob']"]
    assert chat.say(primer, "seen").told == ["['example']"]
    assert "NameError" in chat.say(None, "seen").told[0]


def test_histories_that_read_the_same_share_nothing(framework):
    chat = framework({"whoami": itertools.count().__next__})
    histories = [chat.say(None, "me = whoami()").history for _ in range(2)]
    assert [chat.say(history, "me").told for history in histories] == [["0"], ["1"]]


def test_a_failed_script_keeps_its_variables(framework):
    chat = framework()
    assert chat.say(chat.say(None, "x = 1\n1 / 0").history, "x").told == ["1"]


def test_scripts_that_are_sent_at_once_all_keep_their_variables(framework):
    chat = framework()
    turn = chat.say(None, ["a = 1", "b = 2", "c = 3"], ["a += 10", "b += 10"])
    assert chat.say(turn.history, "a, b, c").told == ["(11, 12, 3)"]


def test_the_model_is_told_once_that_state_is_gone(framework):
    chat = framework()
    turn = elsewhere(chat, framework).say(chat.say(None, "x = 1").history, "x", "x = 2\nx")
    assert GONE in turn.told[0] and "NameError" in turn.told[0] and turn.told[1] == "2"


def test_one_off_runs_push_out_no_conversation(framework):
    chat = framework(max_conversations=2)
    begun, continued = chat.say(None, "x = 1"), chat.say(chat.say(None, "x = 1").history, "x += 1")
    for _ in range(5):
        if framework is LangGraph:
            chat.agent.copy({"checkpointer": None}).invoke({"messages": [json.dumps([["y = 1"], ["y += 1"]])]})
        else:
            chat.say(None, "y = 1", "y += 1")
    assert [chat.say(each.history, "x").told for each in (continued, begun)] == [["2"], ["1"]]


def test_a_conversation_that_the_host_names(framework, tmp_path):
    user = ["ada"]
    options = {"store": SQLiteStore(tmp_path / "db"), "key": b"k" * 32}
    chat = framework(conversation=lambda context: user[0], **options)
    Conversation("ada", **options).execute("x = 1").check()
    history = chat.say(None, "x += 1").history
    assert chat.say(None, "x").told == ["2"]
    user[0] = "bob"
    assert GONE in chat.say(history, "x").told[0]
    chat.sandbox.forget("ada")
    assert Conversation("ada", **options).state_keys() == []
    user[0] = None
    with pytest.raises(Exception, match="conversation must return a string"):
        chat.say(None, "x")


@pytest.mark.parametrize("conversation", [None, lambda context: "ada"])
def test_approval(framework, shop, effects, conversation):
    chat = framework(shop, conversation=conversation)
    script = "notify('a')\nprint(1)\nx = refund(5)\nprint(2)\n"
    script += "try:\n    refund(6)\nexcept PermissionError as error:\n    y = str(error)"
    first = chat.say(None, script, "x, y")
    assert (first.asked, effects) == (["refund", {"cents": 5}], ["a"])
    second = chat.decide(first.history)
    assert (second.asked, effects) == (["refund", {"cents": 6}], ["a", 5])
    last = chat.decide(second.history, "Too much.")
    assert (last.asked, last.told, effects) == (None, ["1\n2\n", "('refunded', 'Too much.')"], ["a", 5])


def test_an_approval_that_is_sent_again_does_nothing_more(framework, shop, effects):
    chat = framework(shop)
    first = chat.say(None, "refund(5)\nrefund(6)")
    second = chat.decide(first.history)
    # LangGraph tells the two apart by the interrupt's id, which its own test uses.
    if framework is not LangGraph:
        assert (chat.decide(first.history).asked, effects) == (second.asked, [5])
    assert [chat.decide(second.history).told for _ in range(2)] == [["'refunded'"]] * 2
    assert effects == [5, 6]


def test_a_script_whose_pause_is_lost_does_not_start_again(framework, shop, effects):
    chat = framework(shop)
    turn = elsewhere(chat, framework, shop).decide(chat.say(None, "notify('a')\nrefund(5)").history)
    assert (turn.asked, effects) == (None, ["a"]) and "was not resumed" in turn.told[0]


def test_a_script_sent_with_one_that_waits_runs_wholly_or_not_at_all(framework, shop, effects):
    chat = framework(shop)
    turn = chat.decide(
        chat.say(None, "seen = []", ["seen.append(refund(5))", "seen.append(notify('b'))"], "len(seen)").history
    )
    was_run = not any("was not run" in text for text in turn.told)
    assert (turn.told[-1], effects) == (("2", ["b", 5]) if was_run else ("1", [5]))


def test_an_approver_decides_without_a_pause(framework, shop, effects):
    chat = framework(shop, approver=lambda call: call.arguments["cents"] < 6 or "No.")
    turn = chat.say(None, "refund(5)\nrefund(6)")
    assert (turn.asked, effects) == (None, [5]) and "PermissionError: No." in turn.told[0]


def test_approval_by_condition(framework):
    def refund(cents: int) -> str:
        return current_call().name

    chat = framework([Tool(framework.tool(refund), requires_approval=lambda call: call.arguments["cents"] > 9)])
    turn = chat.say(None, "refund(1), refund(10)")
    assert turn.asked == ["refund", {"cents": 10}]
    assert chat.decide(turn.history).told == ["('refund', 'refund')"]


def test_arguments_that_json_lacks_are_shown(framework):
    chat = framework({"f": Tool(lambda **given: len(given), requires_approval=True)})
    script = "import datetime\nf(a=datetime.date(2030, 1, 2), b={1: b'x'}, c=float('nan'), d=10**5000, e=(1, [None]))"
    turn = chat.say(None, script)
    large = "<int that is too large to show>"
    day = repr(datetime.date(2030, 1, 2))
    assert turn.asked[1] == {"a": day, "b": "{1: b'x'}", "c": "nan", "d": large, "e": [1, [None]]}
    assert chat.decide(turn.history).told == ["5"]


def test_the_text_of_an_unexpected_error_is_for_the_host(framework, caplog, tmp_path):
    def query() -> str:
        raise KeyError("made-up-password")

    chat = framework({"query": query, "read_file": read_file(tmp_path)})
    hidden, caught, missing = chat.say(
        None, "query()", "try:\n    query()\nexcept KeyError as e:\n    print(e.args)", "read_file('a.txt')"
    ).told
    assert "KeyError" in hidden and "password" not in hidden + caught and "Traceback" not in caught
    assert "made-up-password" in caplog.text
    assert "FileNotFoundError" in missing and "a.txt" in missing.splitlines()[-1]


def test_a_frameworks_tool_fails_as_it_would_without_the_sandbox(framework):
    def query() -> str:
        raise OSError("made-up-password")

    chat = framework([framework.tool(query)])
    script = "try:\n    query()\nexcept Exception as error:\n    print(error)"
    if framework.__name__ == "OpenAIAgents":
        assert chat.say(None, script).told == ["An error occurred while running the tool.\n"]
    else:
        with pytest.raises(OSError, match="made-up-password"):
            chat.say(None, script)


def test_an_unknown_keyword_is_refused(framework):
    with pytest.raises(TypeError, match="tool_result_gaurd"):
        framework(tool_result_gaurd=print)
    with pytest.raises(TypeError, match="conversation must be a function"):
        framework(conversation="ada")


def test_converters(framework):
    class Money:
        cents = 5

    def balance():
        return Money()

    chat = framework([framework.tool(balance)], converters={Money: lambda money: money.cents})
    assert chat.say(None, "balance() + 1").told == ["6"]


def test_tools_may_come_and_go(framework):
    tools = {}
    chat = framework(tools)
    tools["late"] = Tool(lambda: 1, requires_approval=True)
    assert chat.decide(chat.say(None, "late()").history).told == ["1"]


IMAGES = {
    "swatch": lambda: PIL.Image.new("RGB", (2, 3)),
    "height": lambda image: image.height,
    "publish": Tool(lambda image: image.width, requires_approval=True),
}


def test_an_image_is_a_handle(framework):
    chat = framework(IMAGES)
    turn = chat.say(None, "image = swatch()", "height(image)", "image.size", "publish(image)")
    assert turn.told[0].startswith("(no output") and turn.told[1] == "3" and "AttributeError" in turn.told[2]
    assert chat.decide(turn.history).told[-1] == "2"


def test_another_process_is_told_what_was_not_kept(framework, tmp_path):
    chat = framework(IMAGES, store=SQLiteStore(tmp_path / "db"), key=b"k" * 32)
    turn = chat.say(None, "image, n = swatch(), 1")
    assert "could not be saved" in turn.told[0] and "image" in turn.told[0]
    _cache.SHARED.clear()
    (told,) = chat.say(turn.history, "n").told
    assert "started without them: image" in told and told.endswith("1")


def test_a_handle_does_not_show_its_object(framework):
    class Client:
        def __repr__(self):
            return "made-up-password"

    assert framework({"client": lambda: expose(Client())}).say(None, "client()").told == ["<Client handle>"]


def test_a_history_cannot_name_a_conversation_of_the_host():
    store = MemoryStore()
    Conversation("ada", store=store).execute("salary = 90_210").check()
    chat = FRAMEWORKS["OpenAIAgents"](store=store)
    history = json.loads(chat.say(None, "1").history)
    history["items"][1]["provider_data"]["interpretthis"] = "ada"
    assert "NameError" in chat.say(json.dumps(history), "salary").told[0]


def test_a_guard_sees_the_results_and_errors_of_a_frameworks_tool(framework):
    def look(count: int) -> str:
        return "card 4000"

    chat = framework([framework.tool(look)], tool_result_guard=lambda call, text: f"{call.name} was checked")
    result, error = chat.say(None, "look(1)", "look('many')").told
    assert result == "'look was checked'" and error.endswith("Error: look was checked\n")


def test_files_follow_the_history_and_an_image_reaches_the_model(framework):
    PIL.Image.new("RGB", (2, 2)).save(chart := io.BytesIO(), "PNG")
    chat = framework(files={"log": "a", "chart": chart.getvalue()})
    start = chat.say(None, "open('log', 'a').write('b')")
    assert chat.say(start.history, "open('log').read()").told == ["'ab'"]
    assert chat.say(None, "open('log').read()").told == ["'a'"]
    turn = chat.say(None, "import shutil; shutil.copy('chart', 'out.png')")
    is_in_graph = framework is LangGraph
    assert "image/png" in str(chat.agent.get_state(json.loads(turn.history)).values if is_in_graph else turn)


def test_changes_in_a_workspace_wait_until_the_model_submits_them(framework, tmp_path):
    (root := tmp_path / "project").mkdir()
    workspace = Workspace(root, store=tmp_path / "store")
    chat = framework(workspace=workspace, store=SQLiteStore(tmp_path / "db"))
    turn = chat.say(None, "with open('a', 'w') as file: file.write('1')")
    _cache.SHARED.clear()
    turn = chat.say(turn.history, "open('a', 'a').write('2'); submit_changes(); 1 / 0")
    assert list(root.iterdir()) == []
    turn = chat.say(turn.history, "submit_changes()", "import os; os.remove('a'); submit_changes()")
    assert "was committed: create a" in turn.told[0] and "waits for a person" in turn.told[1]
    assert (root / "a").read_text() == "1" and len(workspace.pending()) == 1
    assert "discarded" in chat.say(turn.history, "discard_changes()").told[0] and workspace.pending() == []
