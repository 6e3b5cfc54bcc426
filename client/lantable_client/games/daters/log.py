"""Events as sentences, which speak to the player directly."""

from itertools import dropwhile

from lantable_client.games.daters.cards import icon
from lantable_client.games.daters.wording import card_name, card_names
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.widgets.feed import Entry
from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev

_PRIVATE = theme.rgb(0x9FE0D5)
_ROMANCE = theme.rgb(0xFFB3C1)


def describe(event: ev.Event, stage: Stage) -> Entry | None:
    def say(key: str, colour: theme.Colour = theme.CREAM, **args: object) -> Entry:
        text = words(f"daters_table.log.{key}", **(_fields(event, stage) | args))
        shown = getattr(event, "cards", None) or filter(None, [getattr(event, "card", None)])
        icons = tuple(map(icon, shown))
        if getattr(event, "match_point", False):
            text = words("daters_table.log.match_point", text=text)
            return Entry(text, theme.BRIGHT_GOLD, "bold", icons)
        return Entry(text, colour, icons=icons)

    words = stage.words
    match event:
        case ev.GameBegan(first, None):
            return say("began", theme.CREAM, **_subject(stage, first))
        case ev.GameBegan(first, int() as matchmaker):
            who = words("daters_table.log.matchmaker", **_subject(stage, matchmaker))
            return say("began_with", theme.CREAM, matchmaker=who, **_subject(stage, first))
        case ev.TurnBegan():
            return say("turn", theme.GOLD, round=event.round)._replace(heading=True)
        case ev.Drew(cause=ev.Cause.DEAL) | ev.Drew(cause=ev.Cause.TURN, cards=None):
            return None
        case ev.Drew(cause=ev.Cause.TURN):
            return say("drew_own", _PRIVATE)
        case ev.Drew(cards=None):
            return say("drew", theme.MUTED, n=event.count)
        case ev.Drew():
            return say("drew_seen", _PRIVATE)
        case ev.Reshuffled():
            return say("reshuffled", theme.MUTED)
        case ev.Discarded():
            return say("swapped" if event.cause is ev.Cause.VIRGO else "discarded", theme.MUTED)
        case ev.CharmChanged(cause=ev.Cause.DATE):
            return say("charmed", _ROMANCE, charm=event.charm)
        case ev.CharmChanged(_, change, charm):
            return say("gained" if change > 0 else "lost", _ROMANCE, charm=charm)
        case ev.SkillPlayed():
            return say("played" if event.target is None else "played_on")
        case ev.Took():
            return say("took_seen", _PRIVATE) if event.card else say("took")
        case ev.Gave():
            return say("gave_seen", _PRIVATE) if event.card else say("gave")
        case ev.SawHand():
            return say("saw_hand", _PRIVATE) if event.cards else None
        case ev.SawRole(target=target) if target == stage.seat:
            return say("saw_your_role")
        case ev.SawRole():
            hidden = event.role is None or stage.secrets_hidden
            return say("saw_some_role") if hidden else say("saw_role", _PRIVATE)
        case ev.Petitioned():
            return say("petitioned")
        case ev.PetitionGranted():
            return say("granted")
        case ev.PetitionRefused():
            return say("refused")
        case ev.Invited():
            return say("invited" if event.sign is None else "invited_by_sign")
        case ev.Attached():
            return say("attached")
        case ev.Accepted():
            return say("bound" if _had_no_choice(event, stage) else "accepted")
        case ev.Declined():
            return say("declined" if event.sign is None else "declined_by_sign")
        case ev.Objected():
            return say("wrath" if event.wrath else "break_up")
        case ev.Sheltered():
            return say("sheltered")
        case ev.SteppedIn():
            return say("cut_in")
        case ev.DateBroken():
            return say("broken", _ROMANCE, **_couple(stage, event.inviter, event.guest))
        case ev.DateSucceeded():
            return say("dated", _ROMANCE, **_couple(stage, event.inviter, event.guest))
        case ev.Revealed():
            return say("revealed", theme.BRIGHT_GOLD)
        case ev.GameEnded(_, winners):
            first, *others = sorted(winners, key=lambda seat: seat != stage.seat)
            names = words.listed((str(_subject(stage, first)["seat"]), *map(stage.name, others)))
            n = len(winners) + (first == stage.seat)
            return Entry(words("table.winners", names=names, n=n), theme.GOLD, "bold")
        case _:
            return None


def _fields(event: ev.Event, stage: Stage) -> dict[str, object]:
    """Whichever of these fields the event has, as words."""
    words, args = stage.words, {}
    for field in ("target", "petitioner", "replaced", "partner"):
        if (seat := getattr(event, field, None)) is not None:
            args[field] = _object(stage, seat)
    if card := getattr(event, "card", None):
        # Yin or Yang matters for a card that is held or paid, not one used for its effect.
        used = isinstance(event, ev.SkillPlayed | ev.Attached)
        args["card"] = words(card.kind.term) if used else card_name(words, card)
    if cards := getattr(event, "cards", None):
        args["cards"] = card_names(words, cards)
    for field in ("cause", "sign", "role"):
        if (named := getattr(event, field, None)) is not None:
            args[field] = words(named.term)
    seat = getattr(event, "seat", None)
    return {**args, **({} if seat is None else _subject(stage, seat))}


def _subject(stage: Stage, seat: Seat) -> dict[str, object]:
    """English verbs agree with "you" as with a plural, so `n` picks a sentence's form."""
    mine = seat == stage.seat
    return {
        "seat": stage.words("daters_table.tag.you") if mine else stage.name(seat),
        "n": 1 + mine,
    }


def _object(stage: Stage, seat: Seat) -> str:
    return stage.words("daters_table.you") if seat == stage.seat else stage.name(seat)


def _couple(stage: Stage, *partners: Seat) -> dict[str, object]:
    one, other = sorted(partners, key=lambda seat: seat != stage.seat)
    return {**_subject(stage, one), "partner": stage.name(other)}


def _had_no_choice(accepted: ev.Accepted, stage: Stage) -> bool:
    """Whether the invitation before this was a petition that the table's setting makes binding."""
    if not stage.view.binding_petitions:
        return False
    earlier = dropwhile(lambda event: event is not accepted, reversed(stage.log))
    return next((event.card is None for event in earlier if isinstance(event, ev.Invited)), False)
