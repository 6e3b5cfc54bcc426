"""Runs an installed `lantable` from an empty folder, as a new user would.

    python packaging/check_install.py dist/lantable/lantable

The program gets no Python on its path, no display, a home of its own and only loopback.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

GAMES = ("cheers", "daters")
LANGUAGES = ("en", "zh-Hant", "zh-Hans")
PATIENCE = 300


class Installed:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        kept = ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "HOME", "USERPROFILE")
        self.environment = {name: os.environ[name] for name in kept if name in os.environ} | {
            "PATH": str(folder),
            "LANTABLE_HOME": str(folder / "home"),
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }

    def start(self, command: str) -> subprocess.Popen[str]:
        print(f"lantable {command}", flush=True)
        return subprocess.Popen(
            [self.program, *command.split()],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def run(self, command: str) -> str:
        return finish(self.start(command))


def finish(process: subprocess.Popen[str]) -> str:
    try:
        output, _ = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    expect(process.returncode == 0, f"it exited with {process.returncode}:\n{output}")
    return output


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {otherwise}")


def check(program: Path) -> None:
    with TemporaryDirectory() as scratch:
        lantable = Installed(program, Path(scratch))
        try:
            expect(lantable.run("--version").startswith("lantable "), "no version")
            for part in (_check_rules, _check_table, _check_window):
                for game in GAMES:
                    part(lantable, game)
        finally:
            log = "".join(path.read_text("utf-8") for path in lantable.folder.rglob("*.log"))
            print(log, end="")
        expect(" ERROR " not in log and " text for " not in log, "the log has faults")
    print("All checks passed.")


def _check_rules(lantable: Installed, game: str) -> None:
    (lantable.folder / "deck.toml").write_text(lantable.run(f"deck export {game}"), "utf-8")
    expect("Total" in lantable.run("deck check deck.toml --lang en"), "no totals")
    one, two = (
        json.loads(lantable.run(f"simulate --game {game} --games 4 --jobs {jobs} --json"))
        for jobs in (1, 2)
    )
    expect(one["finished"] == 4 and one == two, f"simulations differ:\n{one}\n{two}")


def _check_table(lantable: Installed, game: str) -> None:
    quiet = "--bind 127.0.0.1 --pace 0"
    table = f"--game {game} --players 4 --bots 3 --headless --phones --port 0"
    host = lantable.start(f"host {table} {quiet}")
    try:
        address = host.stdout.readline().removeprefix("Address: ").strip()
        expect(address.startswith("127.0.0.1"), f"no address, but {address!r}")
        phones = next((line for line in host.stdout if line.startswith("Phones: ")), None)
        expect(phones, "no address for phones")
        _check_page(phones.split()[1])
        guest = lantable.run(f"join {address} --bot hard {quiet}")
        hosted = finish(host)
    finally:
        host.kill()
    winners = guest.splitlines()[-1]
    expect(winners.startswith("Winners: ") and winners in hosted, f"{guest}\nagainst\n{hosted}")


def _check_page(url: str) -> None:
    link = urlsplit(url)
    hello = json.dumps({"secret": link.fragment, "token": "0" * 64})
    for path, body, holds in (
        ("/", None, b"main.js"),
        ("/assets.json", None, b"<svg"),
        ("/bold.woff", None, b"wOFF"),
        ("/hello", hello, b"ticket"),
    ):
        with closing(HTTPConnection(link.netloc, timeout=60)) as server:
            origin = {"Origin": f"http://{link.netloc}"}
            server.request("POST" if body else "GET", path, body, origin)
            response = server.getresponse()
            expect(response.status == 200 and holds in response.read(), f"phones lack {path}")


def _check_window(lantable: Installed, game: str) -> None:
    pictures = set()
    for language in LANGUAGES:
        name = f"{game}-{language}.png"
        lantable.run(
            f"debug --game {game} --seed 1 --steps 8 --lang {language} --screenshot {name}"
        )
        picture = (lantable.folder / name).read_bytes()
        expect(picture.startswith(b"\x89PNG") and len(picture) > 20_000, f"{name} is blank")
        pictures.add(picture)
    expect(len(pictures) == len(LANGUAGES), "two languages look the same")


if __name__ == "__main__":
    found = shutil.which(sys.argv[1]) if len(sys.argv) == 2 else None
    if found is None:
        sys.exit(__doc__)
    check(Path(found).absolute())
