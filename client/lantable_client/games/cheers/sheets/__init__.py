"""What opens over the table: your goal at the start, and every team's at the end."""
