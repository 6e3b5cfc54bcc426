"""Keeps a player's guesses with their settings, so that a restart does not lose them."""

from lantable_client.table.table_view import TableScreen


class KeptGuesses:
    def __init__(self, table: TableScreen, unnamed: str) -> None:
        """`unnamed` stands in for the code of a table that has no network, and so no code."""
        self._table = table
        self._unnamed = unnamed
        self._game = ""

    def update(self) -> None:
        app, link, notes = self._table.app, self._table.link, self._table.notes
        if link.position is None:
            return
        game = f"{link.status.code or self._unnamed} {link.position.number} {link.position.seat}"
        kept = app.settings.guesses.get(game, {})
        if game != self._game:
            self._game = game
            notes.update(kept)
        if notes != kept:
            app.remember(guesses={game: dict(notes)})
