import json
import sys

found = json.load(sys.stdin)
rules = [(rule["name"], rule["fired"], rule["shorter"], rule["longer"]) for rule in found["rules"]]
assert rules == [("idle", 0, 0, 0), ("rejoin", 2, 2, 0), ("spread", 1, 0, 1)], rules
assert (found["modules"], found["functions"], found["problems"]) == (2, 5, [])

changed = {function["name"]: function for function in found["changed"]}
assert changed["longer"]["blame"]["rules"] == ["spread"]
assert changed["shorter"]["before"]["instructions"] == 4  # three calls and the return
saved = {name: each["before"]["cycles"] - each["after"]["cycles"] for name, each in changed.items()}
assert saved["in_a_loop"] > 10 * saved["shorter"] > 0, saved
