"""What a page makes of its frames, written from their description and with no browser."""

import json

from msgspec.json import encode


class PageModel:
    def __init__(self):
        self.state = {"nodes": [], "spots": [], "overlay": []}
        self.pictures = {}
        self.sounds = []

    def take(self, frame):
        for name, value in json.loads(encode(frame)).items():
            if name == "pictures":
                self.pictures |= {number: items for number, _, _, items in value}
            elif name == "sounds":
                self.sounds += [sound for sound, _ in value]
            elif name in ("nodes", "spots", "overlay"):
                before = self.state[name]
                pieces = (
                    [item] if isinstance(item[0], str) else before[item[0] : sum(item)]
                    for item in value
                )
                self.state[name] = [item for piece in pieces for item in piece]
            else:
                self.state[name] = value

    def _texts(self, items):
        for item in items:
            if item[0] == "text":
                yield item[2]
            elif item[0] == "sprite":
                yield from self._texts(self.pictures[item[2]])

    @property
    def text(self):
        return " ".join(self._texts(self.state["nodes"] + self.state["overlay"]))

    def aim(self, spot):
        return {"spot": spot[1], "scene": self.state["scene"]}

    def named(self, name):
        return next((self.aim(it) for it in self.state["spots"] if it[3] == name), None)

    @property
    def wanted(self):
        spots = self.state["spots"]
        return [self.aim(it) for it in spots if it[0] == "button" and "wanted" in it[4].split()]

    @property
    def boxes(self):
        return [self.aim(it) for it in self.state["spots"] if it[0] in ("text", "password")]
