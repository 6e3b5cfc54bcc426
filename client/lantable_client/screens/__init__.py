"""Everything that goes on the app's stack.

The `menu` calls `navigation`, which opens an `online` or `offline` screen or a `review`; any may
open `dialogs`. Imports run in that order only, so a screen that leads back is handed a callback.
"""
