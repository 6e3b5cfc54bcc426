"""How Cheers looks: a cocktail bar at night."""

from lantable_client.games.cheers import bench, book, intro, lesson, log, motion, picks, reveal
from lantable_client.games.cheers.board import layout
from lantable_client.table.look import Look

LOOK = Look(
    layout=layout.layout,
    paths=picks.paths,
    attempt=picks.attempt,
    describe=log.describe,
    motion=motion.motion,
    reveal=reveal.reveal,
    book=book.BOOK,
    lesson=lesson.lesson,
    intro=intro.intro,
    pictures=bench.pictures,
    summary=bench.summary,
    keys=(
        ("1-4", "cheers_table.key.card"),
        ("D", "cheers_table.new_hand"),
        ("Y", "cheers_table.key.confirm"),
    ),
)
