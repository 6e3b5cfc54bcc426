"""What Daters tells a review.

A game is too long to play out thousands of times. So `playout` plays only to the end of a date or
a turn, and `estimate` gives the chances from there. `curve` does that with every card known, and
`trials` in the `guesses` that one seat could make.
"""

from lantable_rules.game import Analysis
from lantable_rules.games.daters.actions import Action
from lantable_rules.games.daters.analysis import curve, trials, words
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.state import State
from lantable_rules.games.daters.view import View

ANALYSIS: Analysis[State, View, Action, Event] = Analysis(
    parties=curve.parties,
    chances=curve.chances,
    evidence=curve.evidence,
    candidates=trials.candidates,
    trials=trials.trials,
    budget=trials.BUDGET,
    describe=words.describe,
    explain=words.explain,
)
