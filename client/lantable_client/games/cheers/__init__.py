"""Cheers: a cocktail bar at night."""

from lantable_client.games.cheers import book, lesson, log, motion, picks, reveal, table
from lantable_client.games.look import Look

LOOK = Look(
    layout=table.layout,
    paths=picks.paths,
    attempt=picks.attempt,
    describe=log.describe,
    motion=motion.motion,
    reveal=reveal.reveal,
    book=book.PAGES,
    lesson=lesson.lesson,
    keys=(
        ("1-4", "cheers_table.key.card"),
        ("D", "cheers_table.new_hand"),
        ("Y", "cheers_table.key.confirm"),
    ),
)
