"""People share one laptop, with a cover between seats.

`setup` asks who plays and opens the `screen`, which passes the laptop round. `public` is what shows
while nobody holds it, `take_backs` asks the others' consent, and `evening` keeps the score.
"""
