"""The figures that `lantable simulate` reports, and their text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from statistics import fmean, median
from typing import Any, NamedTuple

from lantable_client.cli.terminal import columns
from lantable_rules.game import Outcome, Summary


class Result(NamedTuple):
    digest: bytes
    decisions: int
    outcome: Outcome | None
    summary: Summary | None
    """Like the outcome, `None` for a game that was cut off."""


def tally(results: Iterable[Result], levels: Sequence[str]) -> dict[str, Any]:
    """The report's figures. `levels` is by seat. Rates and lengths count finished games only."""
    digest, games, decisions = sha256(), 0, 0
    rounds: list[int] = []
    endings: Counter[str] = Counter()
    by_level, by_seat = dict.fromkeys(levels, 0), [0] * len(levels)
    traits: defaultdict[str, defaultdict[str, Counter[bool]]]
    traits = defaultdict(lambda: defaultdict(Counter))
    for result in results:
        digest.update(result.digest)
        games += 1
        decisions += result.decisions
        if result.outcome is None or result.summary is None:
            continue
        winners, reason = result.outcome
        rounds.append(result.summary.rounds)
        endings[reason.key.rpartition(".")[2]] += 1
        for level in {levels[seat] for seat in winners}:
            by_level[level] += 1
        for seat, dealt in enumerate(result.summary.traits):
            by_seat[seat] += seat in winners
            for trait, value in dealt.items():
                traits[trait][value][seat in winners] += 1
    return {
        "levels": list(levels),
        "games": games,
        "finished": len(rounds),
        "decisions": decisions,
        "rounds": _spread(rounds) if rounds else None,
        "endings": dict(sorted(endings.items())),
        "wins_by_level": by_level,
        "wins_by_seat": by_seat,
        "wins_by_trait": {
            trait: {value: _rate(won) for value, won in sorted(values.items())}
            for trait, values in sorted(traits.items())
        },
        "digest": digest.hexdigest(),
    }


def as_text(report: dict[str, Any]) -> list[str]:
    games, finished = report["games"], report["finished"]
    lines = [
        f"{report['game'].title()}, {report['players']} players, seed {report['seed']}",
        f"Games: {games}, of which {finished} finished"
        + (f" and {games - finished} were cut off" if finished < games else ""),
        f"Decisions: {report['decisions']}",
    ]

    def section(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines.extend(["", *columns([head, *rows])])

    if finished:
        spread = "median {median:g}, mean {mean:g}, from {min} to {max}".format(**report["rounds"])
        lines.append(f"Rounds: {spread}")
        for head, counts in (
            (("Ending", "Games", "Share"), report["endings"]),
            (("Level", "Wins", "Share"), report["wins_by_level"]),
            (("Seat", "Wins", "Share"), dict(enumerate(report["wins_by_seat"], 1))),
        ):
            section(head, ((name, n, f"{n / finished:.1%}") for name, n in counts.items()))
        for trait, values in report["wins_by_trait"].items():
            section(
                (trait.capitalize(), "Dealt", "Wins", "Rate"),
                ((name, v["dealt"], v["wins"], f"{v['rate']:.1%}") for name, v in values.items()),
            )
    return [*lines, "", f"Digest: {report['digest']}"]


def _spread(rounds: Sequence[int]) -> dict[str, float]:
    mean = round(fmean(rounds), 2)
    return {"min": min(rounds), "median": median(rounds), "mean": mean, "max": max(rounds)}


def _rate(won: Counter[bool]) -> dict[str, float]:
    return {"dealt": won.total(), "wins": won[True], "rate": round(won[True] / won.total(), 4)}
