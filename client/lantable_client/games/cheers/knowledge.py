"""What follows from a seat's view and notes: teams, goals, and what each move would bring."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lantable_client.games.cheers.harm import Harm, harm
from lantable_client.games.cheers.last_move import LastMove, last_move
from lantable_client.games.cheers.picks import CONFIRM
from lantable_client.table.picker import Pick
from lantable_client.table.stage import Stage
from lantable_client.ui.canvas import Canvas
from lantable_rules.games.cheers.actions import Action, Play
from lantable_rules.games.cheers.cards import GLASSES, Cards, Glass, big
from lantable_rules.games.cheers.goals import (
    GOAL_SIZE,
    NO_ALLOWANCE,
    Allowance,
    Gap,
    Goal,
    gap,
    meets,
)
from lantable_rules.games.cheers.options import team_term
from lantable_rules.games.cheers.preview import changed_rows, would_win
from lantable_rules.games.cheers.seating import excused, lineups
from lantable_rules.games.cheers.state import ROW_LIMIT
from lantable_rules.games.cheers.toast import toast_partners
from lantable_rules.games.cheers.view import View


class Aim(NamedTuple):
    """A move that one more click would make."""

    action: Action
    partners: Cards
    """The cards that it could toast with."""
    wins: bool
    """At once, or by the right trim."""
    overfills: bool
    """A trim follows, and whoever makes it may choose badly."""
    harm: Harm | None

    @property
    def previews(self) -> bool:
        """Whether there is something to see first, so that a finger has to tap twice."""
        return not self.wins and bool(self.partners or self.harm)


@dataclass(frozen=True)
class Knowledge:
    stage: Stage
    view: View

    @property
    def apprentice(self) -> bool:
        return self.view.seat is not None and self.view.goal is None

    @property
    def master(self) -> bool:
        return self.view.seat in self.view.options.masters

    @property
    def short_team(self) -> Allowance | None:
        """What a team that is a player short may lack, where one is."""
        options = self.view.options
        lineup = lineups(options.players, options.team_count)[0]
        allowance = max(excused(options, lineup, self.view.version))
        return allowance if allowance.glasses else None

    def enough(self, name: str, allowance: Allowance, **args: str) -> str:
        """A sentence about the glasses that are enough for that team."""
        key = f"cheers_table.short.{name}" + "_or_pair" * allowance.all_but_a_pair
        return self.stage.words(key, n=GOAL_SIZE - allowance.glasses, **args)

    def excused(self, team: int | None) -> Allowance:
        """What a team may lack. Nobody knows until every team is unmasked."""
        teams = tuple(each for each in self.view.teams if each is not None)
        if team is None or len(teams) < len(self.view.teams):
            return NO_ALLOWANCE
        return excused(self.view.options, teams, self.view.version)[team]

    def needs_caption(self, row: int, gap: Gap) -> str:
        words = self.stage.words
        if fewer := self.excused(self.team(row)).glasses:
            return words("cheers_table.needs_some", n=len(gap.missing) - fewer)
        return words("cheers_table.needs" if self.goal(row) else "cheers_table.may_need")

    def team(self, row: int) -> int | None:
        return (self.view.public_teams if self.stage.secrets_hidden else self.view.teams)[row]

    def guessed_team(self, row: int) -> int | None:
        """In Masquerade, the team that the player suspects."""
        note = self.stage.noted(f"team {row}", range(self.view.options.team_count))
        return int(note) if note and not self.stage.secrets_hidden else None

    def guessed_count(self, kind: Glass) -> int | None:
        """How many of a kind an apprentice thinks that the goal has."""
        note = self.stage.noted(f"glass {kind.name}", range(3))
        return int(note) if note else None

    def goal(self, row: int) -> Goal | None:
        team = self.team(row)
        return None if team is None or self.stage.secrets_hidden else self.view.goals[team]

    def gap(self, row: int) -> Gap | None:
        """What a row lacks and what must leave it, where the player knows or has guessed."""
        view = self.view
        if goal := self.goal(row):
            found = gap(view.rows[row], goal)
            lacking = self.excused(self.team(row)).lacking(goal, found.missing)
            return found if lacking else found._replace(missing=())
        if self.stage.secrets_hidden or view.seat is None:
            return None
        if view.goal and self.guessed_team(row) == view.team:
            return gap(view.rows[row], view.goal)
        return self._guessed_gap(view.rows[row]) if row in view.own_rows else None

    def _guessed_gap(self, row: Cards) -> Gap | None:
        guess = {kind: n for kind in GLASSES if (n := self.guessed_count(kind)) is not None}
        if not guess:
            return None
        missing = Counter(guess) - Counter(map(big, row))
        return Gap(tuple(missing.elements()), tuple(c for c in row if guess.get(big(c)) == 0))

    def name(self, row: int) -> str:
        virtual = row == self.view.virtual_row
        return self.stage.words("cheers_table.virtual") if virtual else self.stage.name(row)

    def side(self, row: int) -> str:
        """A row's team, and what that makes it to this player."""
        words, team, guess = self.stage.words, self.team(row), self.guessed_team(row)
        if team is None and guess is not None:
            return words("cheers_table.team_guessed", team=words(team_term(guess)))
        if team is None:
            own = row == self.view.seat
            return words("cheers_table.team_hidden" if own else "cheers_table.team_unknown")
        name, relation = words(team_term(team)), self.relation(row)
        return words("cheers_table.side", team=name, relation=relation) if relation else name

    def relation(self, row: int) -> str:
        """Teammate or opponent, as far as the player knows or has guessed."""
        words, team, guess = self.stage.words, self.team(row), self.guessed_team(row)
        if self.view.seat in (None, row) or (team is None and self.stage.secrets_hidden):
            return ""
        if team is None and guess is None:
            return words("cheers_table.guess_short")
        ally = self.view.team == (guess if team is None else team)
        relation = words("cheers_table.ally" if ally else "cheers_table.rival")
        return words("cheers_table.maybe", relation=relation) if team is None else relation

    @cached_property
    def last_move(self) -> LastMove | None:
        return last_move(self.stage.log, self.view.rows)

    @cached_property
    def aims(self) -> dict[Pick, Aim]:
        picker = self.stage.picker
        ends = ((pick, picker.completes(pick)) for pick in picker.offered)
        return {pick: self._aim(action) for pick, action in ends if action is not None}

    def _aim(self, action: Action) -> Aim:
        played = isinstance(action, Play) and toast_partners(
            self.view.rows[action.row], action.card
        )
        changed = changed_rows(self.view, action)
        # A push that wins for the row that it leaves ends the game before any trim.
        overfills = not self._met(changed) and any(len(row) > ROW_LIMIT for row in changed.values())
        return Aim(action, played or (), self._wins(action), overfills, self.harm(action))

    def _met(self, rows: dict[int, Cards]) -> bool:
        goal, own = self.view.goal, self.view.own_rows
        settled = (held for row, held in rows.items() if row in own and len(held) <= ROW_LIMIT)
        return goal is not None and any(meets(held, goal) for held in settled)

    def harm(self, action: Action | None) -> Harm | None:
        return None if action is None or self.stage.secrets_hidden else harm(self.view, action)

    def _wins(self, action: Action | None) -> bool:
        return action is not None and not self.stage.secrets_hidden and would_win(self.view, action)

    def wins_by_leaving(self, pick: Pick) -> bool:
        """Whether giving up this card, to a toast or to a trim, is known to win."""
        actions = self.stage.picker.actions
        return self._wins(actions.get((pick,)) or actions.get((pick, CONFIRM)))

    def hovered(self, canvas: Canvas) -> Aim | None:
        return next((aim for pick, aim in self.aims.items() if canvas.over(pick)), None)
