"""surface.py [NAME ...]

Prints as JSON what a program can rely on, for the given names or else for all that are public.
"""

import dataclasses
import inspect
import json
import sys
import typing
from collections.abc import Mapping
from enum import Enum
from importlib import import_module

PACKAGES = ("lantable_rules", "lantable_net", "lantable_client", "lantable_assets")


def public_names():
    names = [f"{package}:{name}" for package in PACKAGES for name in import_module(package).__all__]
    # In no `__all__`, but `Link.send` and a game's options cannot be used without them.
    messages = import_module("lantable_net.messages")
    for name, value in vars(messages).items():
        if inspect.isclass(value) and value.__module__ == messages.__name__:
            names.append(f"lantable_net.messages:{name}")
    return [*names, "lantable_rules.table:Setup"]


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [
        {"name": it.name, "kind": it.kind.name, "optional": it.default is not it.empty}
        for it in found
        if it.name != "self"
    ]


def fields(cls):
    if issubclass(cls, Enum):
        return list(cls.__members__)
    if dataclasses.is_dataclass(cls):
        names = [field.name for field in dataclasses.fields(cls)]
    else:
        names = getattr(cls, "__struct_fields__", None) or getattr(cls, "_fields", ())
    return [name for name in names if not name.startswith("_")]


def describe(value):
    if isinstance(value, Mapping):
        return {"members": list(value), "calls": {}}
    if not inspect.isclass(value):
        return {"members": [], "calls": {"": parameters(value)} if callable(value) else {}}
    members = {name: getattr(value, name, None) for name in dir(value) if name[0] != "_"}
    calls = {name: parameters(it) for name, it in members.items() if inspect.isroutine(it)}
    if not issubclass(value, Enum):
        calls[""] = parameters(value)
    return {"members": sorted({*members, *fields(value)}), "calls": calls}


def records_in(hint, found):
    """The fields of each class in a type hint, and of the classes inside those."""
    for argument in typing.get_args(hint):
        records_in(argument, found)
    if inspect.isclass(hint) and hint.__name__ not in found and fields(hint):
        found[hint.__name__] = fields(hint)
        hints = typing.get_type_hints(hint)
        for name in fields(hint):
            records_in(hints.get(name), found)
    return found


names = {}
for name in sys.argv[1:] or public_names():
    module, _, attribute = name.partition(":")
    value = getattr(import_module(module), attribute)
    exported = module in PACKAGES and attribute in import_module(module).__all__
    names[name] = {**describe(value), "exported": exported}
polled = typing.get_type_hints(import_module("lantable_net").Link.poll)["return"]
print(json.dumps({"names": names, "polled": records_in(polled, {})}))
