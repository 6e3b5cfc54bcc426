"""The rule book's pages."""

from lantable_client.games.daters.teaching import illustrations
from lantable_client.table.look import Page, Paragraph

BOOK = (
    Page(
        "daters_book.minute.title",
        illustrations.overview,
        (
            Paragraph("daters_book.minute.who"),
            Paragraph("daters_book.minute.dates"),
            Paragraph("daters_book.minute.win"),
            Paragraph("daters_book.minute.matchmaker"),
            Paragraph("daters_book.minute.tip", "note"),
        ),
        170,
    ),
    Page(
        "daters_book.roles.title",
        illustrations.roles,
        (
            Paragraph("daters_book.roles.cast"),
            Paragraph("daters_book.roles.sides", "ruling"),
            Paragraph("daters_book.roles.matchmaker"),
            Paragraph("daters_book.roles.lot", "ruling"),
            Paragraph("daters_book.roles.charm"),
            Paragraph("daters_book.roles.least", "ruling"),
            Paragraph("daters_book.roles.guesses", "note"),
        ),
        150,
    ),
    Page(
        "daters_book.turn.title",
        illustrations.turn,
        (
            Paragraph("daters_book.turn.start"),
            Paragraph("daters_book.turn.first", "ruling"),
            Paragraph("daters_book.turn.steps"),
            Paragraph("daters_book.turn.draw", "ruling"),
            Paragraph("daters_book.turn.controls", "note"),
        ),
        170,
    ),
    Page(
        "daters_book.date.title",
        illustrations.date,
        (
            Paragraph("daters_book.date.invite"),
            Paragraph("daters_book.date.answer"),
            Paragraph("daters_book.date.must", "ruling"),
            Paragraph("daters_book.date.object"),
            Paragraph("daters_book.date.sealed", "ruling"),
            Paragraph("daters_book.date.quick", "note"),
            Paragraph("daters_book.date.result"),
            Paragraph("daters_book.date.order", "ruling"),
        ),
        190,
    ),
    Page(
        "daters_book.end.title",
        illustrations.endings,
        (
            Paragraph("daters_book.end.what"),
            Paragraph("daters_book.end.mixed", "ruling"),
            Paragraph("daters_book.end.red", "note"),
        ),
        210,
    ),
    Page(
        "daters_book.matchmaker.title",
        illustrations.matchmaker,
        (
            Paragraph("daters_book.matchmaker.petition"),
            Paragraph("daters_book.matchmaker.granted", "ruling"),
            Paragraph("daters_book.matchmaker.binding", "ruling"),
            Paragraph("daters_book.matchmaker.grace"),
            Paragraph("daters_book.matchmaker.gifts", "ruling"),
            Paragraph("daters_book.matchmaker.wrath"),
            Paragraph("daters_book.matchmaker.free", "ruling"),
        ),
        130,
    ),
    Page(
        "daters_book.cards.title",
        illustrations.basics_and_skills,
        (
            Paragraph("daters_book.cards.classes"),
            Paragraph("daters_book.cards.basics", "house"),
            Paragraph("daters_book.cards.skills", "house"),
            Paragraph("daters_book.cards.cut_in", "house"),
        ),
        360,
    ),
    Page(
        "daters_book.addons.title",
        illustrations.addons,
        (
            Paragraph("daters_book.addons.what", "house"),
            Paragraph("daters_book.addons.memory", "note"),
        ),
        320,
    ),
    Page(
        "daters_book.signs.title",
        illustrations.signs,
        (
            Paragraph("daters_book.signs.optional"),
            Paragraph("daters_book.signs.skills", "house"),
        ),
        420,
    ),
    Page(
        "daters_book.credits.title",
        illustrations.cover,
        (
            Paragraph("daters_book.credits.authors", "note"),
            Paragraph("daters_book.credits.unofficial", "note"),
            Paragraph("daters_book.credits.house", "note"),
        ),
        280,
    ),
)
