"""A page's side of the HTTP exchange, with no browser. It talks to loopback only."""

import http.client
import json
import secrets
from urllib.parse import urlsplit

from lantable_net.transport.identity import client_context
from tests.web.page import PageModel


class HttpPage(PageModel):
    def __init__(self, url, token=None):
        super().__init__()
        self.url = urlsplit(url)
        self.token = token or secrets.token_hex(32)
        self.bytes_read = 0
        self._stream = None

    def connect(self):
        if self.url.scheme == "https":
            return http.client.HTTPSConnection(
                self.url.netloc, timeout=60, context=client_context()
            )
        return http.client.HTTPConnection(self.url.netloc, timeout=60)

    def ask(self, path, body=None, **headers):
        """The response, with its `data` read."""
        connection = self.connect()
        headers = {"Origin": f"{self.url.scheme}://{self.url.netloc}", **headers}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {name: value for name, value in headers.items() if value is not None}
        try:
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            response.data = response.read()
            return response
        finally:
            connection.close()

    def hello(self, **fields):
        return {"secret": self.url.fragment, "token": self.token, **fields}

    def open(self):
        self.close()
        reply = self.ask("/hello", self.hello(memory=self.state.get("memory", {})))
        assert reply.status == 200
        self.ticket = json.loads(reply.data)["ticket"]
        connection = self.connect()
        connection.request("GET", f"/frames?ticket={self.ticket}")
        self._stream = connection.getresponse()
        self.state.pop("end", None)
        self.read()
        return self

    def close(self):
        if self._stream:
            self._stream.close()

    def read(self):
        line = self._stream.readline() + self._stream.readline()
        assert line.startswith(b"data:"), f"the stream has ended: {self.state.get('end')!r}"
        self.bytes_read += len(line)
        self.take(frame := json.loads(line[5:]))
        if "ping" in frame:
            self.send()
        return frame

    def until(self, check):
        for _ in range(200):
            if result := check():
                return result
            self.read()
        raise AssertionError(f"still waiting; the page shows {self.text}")

    def send(self, *events):
        return self.ask("/input", {"ticket": self.ticket, "events": events}).status

    def join(self, name):
        box = self.open().boxes[0]
        self.send({"do": "type", "text": name, **box}, {"do": "submit", **box})
        self.until(lambda: self.state["memory"]["joined"])
        return self
