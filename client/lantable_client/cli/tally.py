"""The figures that `lantable simulate` reports, and their text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from statistics import fmean, median
from typing import Any

from lantable_client.cli.terminal import columns
from lantable_client.decks.balance import Balance, Result


def tally(results: Iterable[Result], levels: Sequence[str]) -> dict[str, Any]:
    """The report's figures. `levels` is by seat. Rates and lengths count finished games only."""
    digest, balance, decisions = sha256(), Balance(), 0
    endings: Counter[str] = Counter()
    by_level, by_seat = dict.fromkeys(levels, 0), [0] * len(levels)
    for result in results:
        digest.update(result.digest)
        balance.add(result)
        decisions += result.decisions
        if result.outcome is None:
            continue
        winners, reason = result.outcome
        endings[reason.key.rpartition(".")[2]] += 1
        for level in {levels[seat] for seat in winners}:
            by_level[level] += 1
        for seat in winners:
            by_seat[seat] += 1
    return {
        "levels": list(levels),
        "games": balance.games,
        "finished": len(balance.rounds),
        "decisions": decisions,
        "rounds": _spread(balance.rounds) if balance.rounds else None,
        "endings": dict(sorted(endings.items())),
        "wins_by_level": by_level,
        "wins_by_seat": by_seat,
        "wins_by_trait": _by_trait(balance),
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


def _by_trait(balance: Balance) -> dict[str, dict[str, Any]]:
    rates: dict[str, dict[str, Any]] = {}
    for (trait, value), dealt in sorted(balance.dealt.items()):
        wins = balance.wins[trait, value]
        rate = {"dealt": dealt, "wins": wins, "rate": round(wins / dealt, 4)}
        rates.setdefault(trait, {})[value] = rate
    return rates
