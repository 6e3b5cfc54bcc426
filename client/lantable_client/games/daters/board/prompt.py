"""What the prompt line says, and which buttons it offers."""

from functools import partial

import pygame

from lantable_client.games.daters import picks
from lantable_client.games.daters.knowledge import caution
from lantable_client.table.prompt_line import Offer, prompt_line
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import ADDONS
from lantable_rules.games.daters.legal import legal
from lantable_rules.games.daters.mechanics.zodiac import TALENTS
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View

_BUTTONS = (
    picks.CONFIRM,
    picks.END,
    picks.ACCEPT,
    picks.GRANT,
    picks.PASS,
    picks.BUSY,
    picks.BREAK_UP,
)
_CONFIRMED_AS: dict[type[act.Action], str] = {
    act.Invite: "invite",
    act.Petition: "petition",
    act.PlaySkill: "play",
    act.Refuse: "refuse",
    act.Attach: "attach",
    act.Accept: "accept",
    act.Decline: "decline",
    act.BreakUp: "break_up",
    act.Wrath: "wrath",
    act.CutIn: "cut_in",
}


def draw_prompt(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    view: View = stage.view
    if view.phase is Phase.PLAY and view.turn.seat == view.seat:
        # A place of its own, so that it never turns up under a finger that has just pressed Play.
        place, rect = rect.cut_right(66 if canvas.portrait else rect.h * 2.3, 6)
        _draw_end_turn(canvas, place, stage)
    prompt_line(canvas, rect, stage, _text(canvas, stage), _offers(canvas, stage))


def _draw_end_turn(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    offered = picks.END in stage.picker.offered
    label = _keyed(canvas, canvas.words("daters_table.button.end"), pygame.K_e)
    button(
        canvas,
        picks.END,
        rect,
        label,
        partial(stage.press, picks.END) if offered else None,
        "primary" if offered and len(stage.picker.offered) == 1 else "plain",
        keys=(pygame.K_e,),
        size=theme.SMALL,
        wanted=offered,
    )


def _text(canvas: Canvas, stage: Stage) -> str:
    if stage.outcome:
        return stage.words("daters_table.over")
    if not stage.asked:
        return _awaited(stage)
    picker = stage.picker
    pointed = next((pick for pick in picker.offered if canvas.over(pick)), None)
    # The move that the next click would make: the one pointed at, or else Confirm's.
    action = picker.completes(pointed or picks.CONFIRM)
    if action is not None and (warning := caution(stage.view, action)):
        return stage.words(f"daters_table.caution.{warning}")
    lines = []
    if isinstance(action, act.Discard):
        lines += [stage.words("daters_table.then.discard", card=stage.words(action.card.kind.term))]
    if action is not None and canvas.portrait and pointed not in (None, *_BUTTONS):
        lines += [stage.words("daters_table.tap_again")]
    if lines:
        return "\n".join(lines)
    actions = picks.underway(stage.picker)
    return _next_click(canvas, stage, actions) if actions else _first_click(stage)


def _offers(canvas: Canvas, stage: Stage) -> list[Offer]:
    words, phase, picker = stage.words, stage.view.phase, stage.picker
    passing = {Phase.ATTACH: "no_addon", Phase.GRACE: "no_gift"}.get(phase, "pass")
    shown = [
        (picks.BUSY, "decline", pygame.K_x, False),
        (picks.BREAK_UP, "break_up", pygame.K_x, False),
        (picks.ACCEPT, "accept", pygame.K_a, True),
        (picks.GRANT, "grant", pygame.K_a, True),
        (picks.PASS, passing, pygame.K_p, not picker.selection),
    ]
    if action := picker.completes(picks.CONFIRM):
        shown.append((picks.CONFIRM, _CONFIRMED_AS[type(action)], pygame.K_c, True))
    return [
        Offer(pick, _keyed(canvas, words(f"daters_table.button.{name}"), key), (key,), primary)
        for pick, name, key, primary in shown
        if pick in picker.offered
    ]


def _keyed(canvas: Canvas, label: str, key: int) -> str:
    if canvas.portrait:
        return label
    return canvas.words("daters_table.keyed", label=label, key=chr(key).upper())


def _awaited(stage: Stage) -> str:
    """Never names who has yet to object: that would hint at their cards."""
    view: View = stage.view
    if view.phase is Phase.PLAY and view.turn.seat == view.seat:
        return stage.words("daters_table.your_turn")
    if stage.someone_waits:
        return stage.words("daters_table.waiting.thinking")
    name = stage.name(view.asked[0]) if view.asked and view.phase is not Phase.OBJECTION else ""
    return stage.words(f"daters_table.waiting.{view.phase.name.lower()}", name=name)


def _first_click(stage: Stage) -> str:
    view: View = stage.view
    words, phase = stage.words, view.phase
    # Not the picker's actions: a tutorial narrows those, and the line must stay true.
    actions = legal(view)
    kinds = {type(action) for action in actions}
    if phase is Phase.DISCARD:
        spare = len(view.hand) - TALENTS[view.signs[view.turn.seat]].hand_limit
        return words("daters_table.discard", n=spare)
    if phase is Phase.ANSWER:
        name = "answer" if act.Decline in kinds else "answer_no_busy"
        if any(card.kind in ADDONS for card in view.hand):
            name += "_addon"
    elif phase is Phase.OBJECTION and (stage.quick or stage.someone_waits):
        name = ("quick" if stage.quick else "thinking") + "_only" * (len(actions) == 1)
    elif phase is Phase.ATTACH and view.date and view.date.guest == view.seat:
        name = "bound" + "_only" * (len(actions) == 1)
    elif len(actions) == 1:
        name = f"{phase.name.lower()}_only"
    else:
        name = "objection_wrath" if act.Wrath in kinds else phase.name.lower()
    return words(f"daters_table.ask.{name}")


def _next_click(canvas: Canvas, stage: Stage, actions: list[act.Action]) -> str:
    view: View = stage.view
    words, selection, action = stage.words, stage.picker.selection, actions[0]
    held, seats = picks.numbers(selection, "hand"), picks.seats_in(selection)
    if not held:
        return words(f"daters_table.pay.{selection[0]}")
    card = view.hand[held[0]]
    if seats:
        name = "match_point"
    elif isinstance(action, act.Invite):
        name, card = _invitation_step(stage, actions), action.addon or card
    elif isinstance(action, act.Petition):
        name = "guest"
    elif isinstance(action, act.Grace):
        name = "gift"
    elif isinstance(action, act.PlaySkill) and canvas.portrait:
        # The caption has the card's text.
        name = "play" if action.target is None else "aim"
    elif isinstance(action, act.PlaySkill):
        key = "daters_table.skill" if action.target is None else "daters_table.aimed_skill"
        return words(key, card=words(card.kind.term), text=words(card.kind.text_term))
    else:
        name = _CONFIRMED_AS[type(action)]
    return words(f"daters_table.then.{name}", card=words(card.kind.term))


def _invitation_step(stage: Stage, actions: list[act.Action]) -> str:
    addons = {getattr(action, "addon", None) for action in actions}
    if None in addons:
        return "addon" if len(addons) > 1 else "guest"
    return "guest_with" if picks.seats_in(tuple(stage.picker.offered)) else "addon_only"
