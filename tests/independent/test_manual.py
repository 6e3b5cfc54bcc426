"""The tables of the protocol's pages say what the code does, so they cannot fall behind."""

import dataclasses
import json
import re
from enum import IntEnum
from pathlib import Path
from typing import get_args, get_type_hints

import msgspec
import pytest

from lantable_net.protocol import messages
from lantable_net.protocol.commit_reveal import terms_of
from lantable_rules.catalog import GAMES
from lantable_rules.game import Decision, Outcome
from lantable_rules.reason import Reason

DOCS = Path(__file__).parents[2] / "docs"


def page(name, heading=None):
    text = (DOCS / name).read_text(encoding="utf-8")
    return text if heading is None else re.split(r"\n#+ ", text.split(f"# {heading}\n")[1])[0]


def rows(text, *headers):
    """The rows of each table whose first column has one of these headers, by their first cell.

    A row whose first cell is empty belongs to the one above.
    """
    found = {}
    for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
        header, _, *body = (
            [cell.strip() for cell in line.replace("`", "").split("|")[1:-1]]
            for line in table.splitlines()
        )
        if header[0] in headers:
            for first, *rest in body:
                if first:
                    group = found.setdefault(first, [])
                group.append(rest)
    return found


def first_cells(groups):
    return {name: [row[0] for row in group] for name, group in groups.items()}


def lists(groups):
    return {name: re.findall(r"[\w?]+", group[0][0]) for name, group in groups.items()}


def written_default(field):
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return "nil" if value is None else json.dumps(value, default=bytes.decode)


def types_in(kind):
    """The type and all that it is made of."""
    parts = get_type_hints(kind).values() if isinstance(kind, type) else get_args(kind)
    return {kind}.union(*map(types_in, parts))


def test_every_message_has_its_fields_and_their_defaults():
    kinds = get_args(messages.ToHost | messages.ToGuest)
    structs = {kind.__struct_config__.tag: kind for kind in kinds} | {
        "member": messages.Member,
        "score": messages.Score,
        "vote": messages.Vote,
    }
    documented = {
        name: {field: default for field, _, default, _ in group if field}
        for name, group in rows(page("protocol.md") + page("takeover.md"), "t", "Map").items()
    }
    assert list(documented.pop("reason")) == [it.name for it in dataclasses.fields(Reason)]
    assert documented == {
        name: {it.encode_name: written_default(it) for it in msgspec.structs.fields(kind)}
        for name, kind in structs.items()
    }


def test_every_type_that_a_field_has_is_explained():
    text = page("protocol.md") + page("takeover.md")
    explained = set(re.findall(r"\w+", " ".join(rows(text, "Type")))) | {"or"}
    used = [row[1] for group in rows(text, "t", "Map", "Array").values() for row in group if row[0]]
    assert all(used)
    assert set(re.findall(r"\w+", " ".join(used))) <= explained
    for word in (*get_args(messages.Reaction), *get_args(messages.Phase)):
        assert f"`{word}`" in text


def test_a_decision_and_an_outcome_have_their_fields_in_order():
    assert first_cells(rows(page("protocol.md"), "Array")) == {
        "takenback": list(messages.TakenBack.__struct_fields__),
        "decision": list(Decision._fields),
        "outcome": list(Outcome._fields),
    }


def test_every_setting_has_its_values():
    assert rows(page("deal.md"), "Game") == {
        name: [
            [setting.key, owner, ", ".join(setting.values)]
            for owner, settings in (("table", game.table_settings), ("seat", game.seat_settings))
            for setting in settings
        ]
        for name, game in GAMES.items()
    }


@pytest.mark.parametrize(("name", "players"), [("cheers", 4), ("daters", 5)])
def test_the_options_have_their_fields_in_order_and_a_true_example(name, players):
    game, text = GAMES[name], page("deal.md", name.title())
    assert first_cells(rows(text, "Array")) == {"options": list(game.options_type._fields)}
    oldest = game.at_version(1)
    assert terms_of(oldest, oldest.options(players)).hex() in text


@pytest.mark.parametrize("name", GAMES)
def test_actions_and_events_have_their_fields_in_order(name):
    game, text = GAMES[name], page("game-data.md", name.title())
    for header, kinds in (("Action", game.action_types), ("Event", game.event_types)):
        assert lists(rows(text, header)) == {
            kind.__name__: [
                field + "?" * (type(None) in get_args(hint))
                for field, hint in get_type_hints(kind).items()
            ]
            for kind in kinds
        }


@pytest.mark.parametrize("name", GAMES)
def test_views_and_enums_are_in_order(name):
    game, text = GAMES[name], page("game-data.md", name.title())
    sent = set().union(*map(types_in, (game.view_type, *game.action_types, *game.event_types)))
    named = {kind.__name__.lower(): kind for kind in sent if isinstance(kind, type)}
    arrays = {key: list(kind._fields) for key, kind in named.items() if hasattr(kind, "_fields")}
    enums = {
        key: [kind(value).name.lower() for value in range(len(kind))]
        for key, kind in named.items()
        if issubclass(kind, IntEnum)
    }
    # Options are with the deal, secrets are never sent, and a Cheers card is given as a formula.
    arrays.pop("options", None)
    arrays.pop("secrets")
    enums.pop("card", None)
    assert first_cells(rows(text, "Array")) == arrays
    assert lists(rows(text, "Enum")) == enums


def test_the_default_deck_of_daters_is_the_one_given():
    assert json.dumps(GAMES["daters"].deck.default) in page("game-data.md", "Daters")
