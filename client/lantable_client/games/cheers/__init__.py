"""How Cheers looks: a cocktail bar at night."""

from lantable_client.games.cheers import editors, layout, log, motion, picks
from lantable_client.games.cheers.sheets import intro, reveal
from lantable_client.games.cheers.teaching import book, lesson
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
    pictures=editors.pictures,
    summary=editors.summary,
    keys=(
        ("1-4", "cheers_table.key.card"),
        ("D", "cheers_table.new_hand"),
        ("Y", "cheers_table.key.confirm"),
    ),
)
