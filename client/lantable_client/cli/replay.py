"""`lantable replay`."""

from argparse import Namespace

from lantable_client.cli.results import result_lines
from lantable_client.cli.terminal import Mistake, explain, say
from lantable_net.record.game_record import read_record, verify
from lantable_net.storage.files import read_file


def replay(args: Namespace) -> int:
    # A bad file is the thing to report, even with no display.
    record = read_record(read_file(args.file))
    if not args.verify:
        from lantable_client.cli.launch import open_window
        from lantable_client.screens import navigation

        return open_window(args, lambda app: navigation.replay(app, args.file))
    sound, verdict = verify(record)
    sentence = explain(verdict, record.names, args.lang)
    if not sound:
        raise Mistake(sentence)
    say(sentence)
    if outcome := record.match.outcome:
        say(*result_lines(outcome, record.names))
    return 0
