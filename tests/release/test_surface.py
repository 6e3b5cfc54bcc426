"""What the release offers to programs and scripts is still there. Ours may offer more."""

import json
import re

from .apps import PROGRAMS

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def broken_calls(then, now):
    """Why a call that fits the parameters `then` might not fit `now`."""
    old, new = ({it["name"]: it for it in each} for each in (then, now))
    for name, was in old.items():
        if was["kind"] in VARIADIC:
            if not any(it["kind"] == was["kind"] for it in now):
                yield f"*{name} is gone"
        elif name not in new:
            yield f"{name} is gone"
        elif new[name]["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is now {new[name]['kind']}"
        elif was["kind"] in POSITIONAL and list(old).index(name) != list(new).index(name):
            yield f"{name} has moved"
    for name, it in new.items():
        required = not it["optional"] and it["kind"] not in VARIADIC
        if required and (name not in old or old[name]["optional"]):
            yield f"{name} is now required"


def losses(then, now):
    for name, old in then["names"].items():
        new = now["names"][name]
        if old["exported"] and not new["exported"]:
            yield f"{name} has left __all__"
        yield from (f"{name}.{it} is gone" for it in old["members"] if it not in new["members"])
        for method, parameters in old["calls"].items():
            call = f"{name}.{method}".rstrip(".")
            if method not in new["calls"]:
                yield f"{call} cannot be called"
            else:
                yield from (
                    f"{call}: {it}" for it in broken_calls(parameters, new["calls"][method])
                )
    for name, fields in then["polled"].items():
        # A `match` statement may rely on the order.
        if (found := now["polled"].get(name, []))[: len(fields)] != fields:
            yield f"Link.poll's {name} had {fields} and has {found}"


def test_its_public_names_keep_their_shape(release, ours):
    then = json.loads(release.python(PROGRAMS / "surface.py").finish())
    # An empty survey would pass anything.
    assert {"lantable_net:join_table", "lantable_net.messages:Answer"} <= then["names"].keys()
    assert {"Position", "Room", "Member", "Standing"} <= then["polled"].keys()
    now = json.loads(ours.python(PROGRAMS / "surface.py", *then["names"]).finish())
    assert list(losses(then, now)) == []


def subcommands(text):
    return re.findall(r"^    ([a-z][\w-]*)(?:  |$)", text, re.MULTILINE)


def flags(text):
    """Each flag, whether it takes a value, and each of its listed choices."""
    found = set()
    for entry in re.findall(r"^  (-\S.*?)(?:  |$)", text, re.MULTILINE):
        for form in entry.split(", "):
            flag, _, value = form.partition(" ")
            found.add(f"{flag} VALUE" if value else flag)
            if "|" in value:
                found.update(f"{flag} {choice}" for choice in value.split("|"))
    return found


def test_its_commands_and_flags_are_still_accepted(release, ours):
    commands, seen, lost = [()], set(), set()
    # The list grows as each command's help names its own commands.
    for command in commands:
        asked = [app.lantable(*command, "--help") for app in (release, ours)]
        then, now = (process.finish() for process in asked)
        commands += [(*command, name) for name in subcommands(then)]
        seen |= {" ".join((*command, flag)) for flag in flags(then)}
        lost |= {" ".join((*command, flag)) for flag in flags(then) - flags(now)}
    assert {"--version", "join --bot hard", "deck check --lang VALUE"} <= seen
    assert lost == set()
