"""How Daters looks: a lantern-lit evening, with the Matchmaker's red thread."""

from lantable_client.games.daters.book import BOOK
from lantable_client.games.daters.layout import layout
from lantable_client.games.daters.lesson import lesson
from lantable_client.games.daters.log import describe
from lantable_client.games.daters.motion import motion
from lantable_client.games.daters.picks import attempt, paths
from lantable_client.games.daters.reveal import reveal
from lantable_client.table.look import Look

LOOK = Look(
    layout=layout,
    paths=paths,
    attempt=attempt,
    describe=describe,
    motion=motion,
    reveal=reveal,
    book=BOOK,
    lesson=lesson,
    keys=(
        ("1-9, 0", "daters_table.key.card"),
        ("C", "daters_table.key.confirm"),
        ("P", "daters_table.key.pass"),
        ("A", "daters_table.key.accept"),
        ("E", "daters_table.key.end"),
        ("R", "daters_table.key.petition"),
        ("G, W", "daters_table.key.powers"),
        ("Z", "daters_table.key.sign"),
    ),
)
