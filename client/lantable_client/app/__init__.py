"""The running app: a stack of screens, and the window that shows it.

`app` updates the screens, lays them out when one has changed, and hands them input. It has no
window or clock, so tests drive it directly; `window` adds both and runs the frame loop.
"""
