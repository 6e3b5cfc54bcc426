"""Seeded games as text, so that a change of rules shows as a diff.

`python -m tests.rules.playthrough GAME` writes the file of its newest rules in `playthroughs/`.
"""

import argparse
from hashlib import sha256
from pathlib import Path

from lantable_rules import Rng, seed_from
from tests.rules.subject import play_randomly, spread, subject

STEPS_SHOWN = 60


def path_of(game):
    suffix = "" if game.rules_version == 1 else f"-{game.rules_version}"
    return Path(__file__).with_name("playthroughs") / f"{game.id}{suffix}.txt"


def _matches(tested):
    chosen = spread(tested.options, 4)
    return [play_randomly(tested.game, options, seed_from("playthrough")) for options in chosen]


def _step_text(position):
    lines = [f"{position.step}. {dict(position.answers) or 'deal'}"]
    for public, private in position.events:
        forms = [] if public is None else [repr(public)]
        forms += [f"to {seat}: {event!r}" for seat, event in sorted(private.items())]
        lines.append("    " + "; ".join(forms))
    return "\n".join(lines)


def _digest(texts):
    return sha256("\n".join(texts).encode()).hexdigest()[:16]


def playthroughs(tested):
    parts = [f"{tested.game.id}, rules version {tested.game.rules_version}"]
    for match in _matches(tested):
        steps = [_step_text(position) for position in match.history()]
        parts += ["", repr(match.options), *steps[:STEPS_SHOWN]]
        if rest := steps[STEPS_SHOWN:]:
            parts.append(f"{len(rest)} more steps with digest {_digest(rest)}")
        parts.append(repr(match.outcome))
    return "\n".join(parts) + "\n"


def digest(tested):
    """Covers the rules, the views, sampling and every bot."""
    game, texts = tested.game, [playthroughs(tested)]
    for match in _matches(tested):
        position = match.history()[match.step // 2]
        seat = position.pending.seats[0]
        view, log, rng = position.view(seat), position.log(seat), Rng(seed_from("digest"))
        texts += [repr(view), repr(game.sample(view, rng))]
        texts += [repr(bot(view, log, rng)) for bot in game.bots.values()]
    return _digest(texts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="a catalog id, or a module with GAME and a probe")
    parser.add_argument("version", nargs="?", type=int, help="of the rules; the newest if left out")
    parser.add_argument("--digest", action="store_true", help="print a digest and write nothing")
    args = parser.parse_args()
    tested = subject(args.game, args.version)
    if args.digest:
        print(digest(tested))
    else:
        path_of(tested.game).write_text(playthroughs(tested), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
