"""Editing sessions: `session.py NAME FOLDER` runs one."""

import signal
import sys
from pathlib import Path

from lsp_client import Client

RULES = """\
# Wraps around.
fn wrapped(k, n) = k >= n ? k - n : k

rule same_operand {
  shuffle(a, a, m)
  => shuffle(a, poison, [wrapped(k, len(a)) for k in m])
}

rule sink for op in {add, sub} {
  op(shuffle(a, poison, m), shuffle(b, poison, m))
  => shuffle(op(a, b), poison, m)
}
"""
WRONG = RULES.replace("op(a, b)", "op(b, a)")
folder = Path(sys.argv[2])


def start(text, *options, path=folder / "mine é.rules"):
    return Client(["lanefold", "lsp", "--no-cache", *options], path, text)


def place(text, mark):
    """The position of the `|` in mark, in UTF-16 units."""
    before = text[: text.index(mark.replace("|", "")) + mark.index("|")]
    column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
    return {"line": before.count("\n"), "character": column}


def verdicts(client):
    return [lens["command"]["title"] for lens in client.ask("codeLens")]


def edit(client, text):
    client.change(text)
    client.wait()
    return client.diagnostics


def break_and_mend():
    client = start(RULES)
    client.wait()
    assert (client.diagnostics, client.proofs) == ([], 3)
    assert verdicts(client) == ["proved", "proved"]

    [error] = edit(client, WRONG)
    assert error["message"].startswith("rule 'sink' with op = sub is wrong"), error
    assert "\n  pattern " in error["message"] and "@tgt(" in error["message"], error
    assert error["range"]["start"] == place(WRONG, "|=> shuffle(op")
    assert client.proofs == 2
    assert verdicts(client) == ["proved", "wrong"]

    # The error moves with its rule, and nothing is proved again.
    [moved] = edit(client, "\n\n" + WRONG)
    assert moved["range"]["start"]["line"] == error["range"]["start"]["line"] + 2
    assert client.proofs == 0

    assert edit(client, RULES) == []
    assert verdicts(client) == ["proved", "proved"]

    # Editing a function proves the rules that call it.
    [error] = edit(client, RULES.replace("k - n :", "n - 1 :"))
    assert "rule 'same_operand' is wrong" in error["message"] and client.proofs == 1, error
    assert client.close() == 0


def errors():
    text = RULES.replace("a, a, m)", "a, a, m") + 'rule r { abs(a) if has_feature("é😀") and nope => a }'
    client = start(text)
    client.wait()
    syntax, name = client.errors()
    assert syntax["range"]["start"] == place(text, "|=> shuffle(a, poison, ["), syntax
    assert name["range"] == {"start": place(text, "|nope"), "end": place(text, "nope|")}, name
    assert verdicts(client) == ["proved"]

    [lint] = edit(client, "rule idle { sub(a, b) => sub(a, b) }")
    assert lint["severity"] == 2 and "changes nothing" in lint["message"], lint
    [unreadable] = edit(client, "\0")
    assert "is not UTF-8 text" in unreadable["message"]
    assert client.ask("hover", position={"line": 9, "character": 9}) is None
    assert client.close() == 0


def imports():
    other = folder / "other.rules"
    other.write_text("\nfn same(k) = nope(k)\n")
    text = 'import "other.rules"\nrule r { shuffle(a, a, m) => shuffle(a, a, [same(k) for k in m]) }'
    client = start(text)
    client.wait()
    assert "other.rules:2: no operation or function is named 'nope'" in client.errors()[0]["message"]

    other.write_text("\nfn same(k) = k\n")
    client.proofs = None
    client.notify("textDocument/didSave", textDocument={"uri": other.as_uri()})
    client.wait()
    assert client.errors() == []
    for mark, line in ("|same(k)", 1), ("oth|er.rules", 0):
        [found] = client.ask("definition", position=place(text, mark))
        assert (found["uri"], found["range"]["start"]["line"]) == (other.as_uri(), line), found
    assert client.close() == 0


def lookups():
    client = start(RULES)
    client.wait()
    for mark, expected in {
        "shuffle(|a, a": "a: <n2 x T1>",
        "poison, [wrapped(k, len(|a": "a: <n2 x T1>",
        "for k in |m": "m: mask of a <n1 x T1>",
        "[wrapped(|k": "k: integer",
        "[wrap|ped": "fn wrapped(k, n) = k >= n ? k - n : k\n```\nWraps around.",
        "|shuffle(a, a": "shuffle(<n2 x T1>, <n2 x T1>, mask) -> <n1 x T1>",
        "=> |shuffle": "lane i = m[i] == -1 ? poison",
        "shuffle(|op": "for op in {add, sub}",
        "{add, |sub": "value = a - b",
        "|len(a)": "The number of lanes",
        "rule |sink": "`sink`: proved",
    }.items():
        shown = client.ask("hover", position=place(RULES, mark))
        assert shown and expected in shown["contents"]["value"], (mark, shown)
    assert client.ask("hover", position=place(RULES, "# Wr|aps")) is None

    for mark, target in {
        "op(a, |b)": "shuffle(|b",
        "[wrapped(|k": "for |k in",
        "[|wrapped": "fn |wrapped",
        "k - |n": "(k, |n)",
        "shuffle(|op": "for |op",
    }.items():
        [found] = client.ask("definition", position=place(RULES, mark))
        assert found["range"]["start"] == place(RULES, target), (mark, found)
    [found] = client.ask("definition", position=place(RULES, "|shuffle(a, a"))
    lines = Path(found["uri"].removeprefix("file://")).read_text().splitlines()
    assert lines[found["range"]["start"]["line"]].startswith("op shuffle("), found

    unfinished = RULES + "rule new { insert(vector, _, const where_to) if "
    edit(client, unfinished)
    items = client.ask("completion", position=place(unfinished, "where_to) if |"))["items"]
    labels = {item["label"] for item in items}
    assert {"vector", "where_to", "wrapped", "pshufb", "len", "nsw", "float_binary"} <= labels
    assert not {"b", "new"} & labels
    assert client.ask("formatting", options={}) == []

    edit(client, RULES.replace("\n  ", "\n"))
    assert [each["newText"] for each in client.ask("formatting", options={})] == [RULES]
    assert client.close() == 0


def slow_proofs():
    """More slow proofs than threads, and still an edit is answered and the server ends."""
    slow = "".join(
        f"rule slow{n} {{ add(mul(udiv(a: i{n}, b), b), urem(a, b)) => a }}\n" for n in (62, 63, 64)
    )
    client = start(slow + RULES, "-j1", "--timeout=600")
    client.change(slow + WRONG)
    client.wait(client.errors)
    assert "rule 'sink' with op = sub is wrong" in client.errors()[0]["message"]
    assert verdicts(client)[:3] == ["proving..."] * 3
    assert client.close() == 0


signal.alarm(120)
globals()[sys.argv[1]]()
