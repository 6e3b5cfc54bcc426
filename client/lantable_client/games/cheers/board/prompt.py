"""What the prompt line says, and which buttons it offers."""

import pygame

from lantable_client.games.cheers import wording
from lantable_client.games.cheers.harm import Harm
from lantable_client.games.cheers.knowledge import Aim, Knowledge
from lantable_client.games.cheers.picks import CONFIRM, NEW_HAND
from lantable_client.table.prompt_line import Offer, prompt_line
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.actions import Play
from lantable_rules.games.cheers.toast import Toast


def draw_prompt(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    stage, words = known.stage, canvas.words
    if stage.outcome:
        text = words.reason(stage.outcome.reason, stage.names)
    elif stage.asked:
        text = _preview(known, known.hovered(canvas)) or _wanted(known, canvas.portrait)
    else:
        text = _awaited(known)
    offers = (
        Offer(NEW_HAND, words("cheers_table.new_hand"), (pygame.K_d,)),
        Offer(CONFIRM, words("cheers_table.confirm"), (pygame.K_y,), primary=True),
    )
    prompt_line(canvas, rect, stage, text, offers)


def _preview(known: Knowledge, aim: Aim | None) -> str | None:
    """What the click under the pointer would bring about."""
    words, view = known.stage.words, known.view
    if aim and aim.wins:
        return words("cheers_table.ask.wins_by_trim" if aim.overfills else "cheers_table.ask.wins")
    if aim and aim.harm and view.phase != "trim":
        return _warning(known, aim.harm, toasts=bool(aim.partners))
    if not (aim and aim.partners and isinstance(aim.action, Play)):
        return None
    row = aim.action.row
    if row == view.seat:
        return words("cheers_table.ask.toast_own")
    if row == view.virtual_row:
        return words("cheers_table.ask.toast_virtual")
    return words("cheers_table.ask.toast_other", name=known.name(row))


def _warning(known: Knowledge, harm: Harm, *, toasts: bool = False) -> str:
    words = known.stage.words
    glass, row = wording.glass(words, harm.glass), wording.row_of(known.stage, harm.row)
    return words(f"cheers_table.harm.{'toast' if toasts else harm.kind}", glass=glass, row=row)


def _wanted(known: Knowledge, brief: bool) -> str:
    """A phone's line is `brief` wherever buttons share it."""
    words, view, selection = known.stage.words, known.view, known.stage.picker.selection
    virtual = view.focus is not None and view.focus == view.virtual_row
    if view.phase == "clink":
        return words("cheers_table.ask.clink_virtual" if virtual else "cheers_table.ask.clink")
    if view.phase == "trim":
        if selection and known.harm(known.stage.picker.completes(CONFIRM)):
            return words("cheers_table.ask.trim_needed")
        if selection:
            return words("cheers_table.ask.trim_sure")
        return words("cheers_table.ask.trim_virtual" if virtual else "cheers_table.ask.trim")
    if view.toast:
        return words(_gift_key(known, view.toast, virtual))
    match selection:
        case (("hand", _),):
            return words("cheers_table.ask.play_where")
        case (("card", _, _),):
            return words("cheers_table.ask.push_where")
        case (_,):
            return words(
                "cheers_table.brief.discard_sure" if brief else "cheers_table.ask.discard_sure"
            )
    can_push = bool(view.rows[view.player])
    if not view.hand:
        return words("cheers_table.brief.no_hand" if brief else "cheers_table.ask.no_hand")
    if can_push:
        return words("cheers_table.brief.turn" if brief else "cheers_table.ask.turn")
    return words("cheers_table.ask.play")


def _gift_key(known: Knowledge, toast: Toast, virtual: bool) -> str:
    teams = known.view.public_teams
    if toast.given_to is not None:
        owed = teams[toast.row] is not None and teams[toast.given_to] == teams[toast.row]
        return "cheers_table.ask.give_opponent" if owed else "cheers_table.ask.give_last"
    if known.stage.picker.selection:
        return "cheers_table.ask.give_where"
    return "cheers_table.ask.give_virtual" if virtual else "cheers_table.ask.give"


def _awaited(known: Knowledge) -> str:
    view = known.view
    if view.phase == "turn" and view.player == view.seat:
        return known.stage.words("cheers_table.your_turn")
    name = known.name(view.player if view.asked is None else view.asked)
    return known.stage.words(f"cheers_table.wait.{view.phase}", name=name)
