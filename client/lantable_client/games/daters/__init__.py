"""How Daters looks: a lantern-lit evening, with the Matchmaker's red thread."""

from lantable_client.games.daters import editors, layout, log, motion, picks
from lantable_client.games.daters.sheets import chart, intro, reveal
from lantable_client.games.daters.teaching import book, lesson
from lantable_client.table.look import Look

LOOK = Look(
    layout=layout.layout,
    paths=picks.paths,
    attempt=picks.attempt,
    describe=log.describe,
    motion=motion.motion,
    reveal=reveal.reveal,
    intro=intro.intro,
    chart=chart.chart,
    book=book.BOOK,
    lesson=lesson.lesson,
    pictures=editors.pictures,
    keys=(
        ("1-9, 0", "daters_table.key.card"),
        ("C", "daters_table.key.confirm"),
        ("P", "daters_table.key.pass"),
        ("A", "daters_table.key.accept"),
        ("X", "daters_table.key.block"),
        ("E", "daters_table.key.end"),
        ("R", "daters_table.key.petition"),
        ("Z", "daters_table.key.sign"),
    ),
    objections=True,
    said_aloud=("petition",),
)
