"""The rule book's pages."""

from lantable_client.games.cheers.teaching import illustrations
from lantable_client.table.look import Page, Paragraph

BOOK = (
    Page(
        "cheers_book.minute.title",
        illustrations.overview,
        (
            Paragraph("cheers_book.minute.aim"),
            Paragraph("cheers_book.minute.turn"),
            Paragraph("cheers_book.minute.toast"),
            Paragraph("cheers_book.minute.win"),
        ),
        picture_height=320,
    ),
    Page(
        "cheers_book.cards.title",
        illustrations.anatomy,
        (
            Paragraph("cheers_book.cards.glasses"),
            Paragraph("cheers_book.cards.deck", "house"),
            Paragraph("cheers_book.cards.goal"),
            Paragraph("cheers_book.cards.draw"),
        ),
        picture_height=270,
    ),
    Page(
        "cheers_book.teams.title",
        illustrations.teams,
        (
            Paragraph("cheers_book.teams.splits"),
            Paragraph("cheers_book.teams.lot", "ruling"),
            Paragraph("cheers_book.teams.short"),
            Paragraph("cheers_book.teams.virtual", "ruling"),
        ),
        picture_height=200,
    ),
    Page(
        "cheers_book.turn.title",
        illustrations.moves,
        (
            Paragraph("cheers_book.turn.one"),
            Paragraph("cheers_book.turn.play"),
            Paragraph("cheers_book.turn.push"),
            Paragraph("cheers_book.turn.discard"),
            Paragraph("cheers_book.turn.empty", "ruling"),
        ),
        picture_height=270,
    ),
    Page(
        "cheers_book.toast.title",
        illustrations.toast,
        (
            Paragraph("cheers_book.toast.when"),
            Paragraph("cheers_book.toast.give"),
            Paragraph("cheers_book.toast.order", "ruling"),
            Paragraph("cheers_book.toast.tip", "note"),
        ),
        picture_height=240,
    ),
    Page(
        "cheers_book.win.title",
        illustrations.verdicts,
        (
            Paragraph("cheers_book.win.rule"),
            Paragraph("cheers_book.win.limit"),
            Paragraph("cheers_book.win.trim", "ruling"),
            Paragraph("cheers_book.win.check", "ruling"),
        ),
        picture_height=270,
    ),
    Page(
        "cheers_book.variants.title",
        illustrations.variants,
        (
            Paragraph("cheers_book.variants.master"),
            Paragraph("cheers_book.variants.master_public", "ruling"),
            Paragraph("cheers_book.variants.masquerade"),
            Paragraph("cheers_book.variants.masquerade_plain", "ruling"),
            Paragraph("cheers_book.variants.masquerade_short", "house"),
            Paragraph("cheers_book.variants.notes", "note"),
        ),
        picture_height=200,
    ),
    Page(
        "cheers_book.credit.title",
        illustrations.cover,
        (
            Paragraph("cheers_book.credit.original", "note"),
            Paragraph("cheers_book.credit.unofficial", "note"),
        ),
        picture_height=370,
    ),
)
