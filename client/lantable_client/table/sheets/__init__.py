"""Screens that open over a table: the rule book, the chart, an earlier move and the scores."""
