#!/usr/bin/env python3
"""Measures a server under overload, on large inputs, and at each level. It needs Linux and curl."""

import argparse
import asyncio
import json
import multiprocessing
import os
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from server import Server

CLIENTS = 200
FLOOD_SECONDS = 20
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def play(server: Server, level: int, seed: int, plies: int = 80) -> Any:
    """The last answer of a game in which the level plays both sides."""
    answer = server.json("/v1/play", {"level": level, "seed": seed})
    while not answer["status"]["over"] and len(answer["history"]) < plies:
        answer = server.json("/v1/play", answer["next"] | {"computer": answer["turn"]})
    return answer


def positions(server: Server, games: int) -> list[str]:
    return list({move["fen"]: 0 for seed in range(games) for move in play(server, 3, seed)["history"]})


def percentiles(times: list[float]) -> str:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return f"median {statistics.median(times):.1f} ms, 99% {p99:.1f} ms, most {max(times):.1f} ms"


def flood_statuses(port: int, fens: list[str]) -> Counter[str]:
    """Each client asks again at once, whatever it was told."""
    statuses: Counter[str] = Counter()
    unasked, end = cycle(fens), time.monotonic() + FLOOD_SECONDS

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.monotonic() < end:
            fen = next(unasked).replace(" ", "_")
            writer.write(f"GET /v1/bestmove?fen={fen} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            await reader.readexactly(int(head.split("content-length: ")[1].split()[0]))
            statuses[head[9:12]] += 1

    async def everyone() -> None:
        await asyncio.gather(*(client() for _ in range(CLIENTS)))

    asyncio.run(everyone())
    return statuses


def flood(server: Server) -> None:
    fens = positions(server, 100)
    times: dict[str, list[float]] = {"/v1/moves": [], "/healthz": [], "/readyz": [], "/v1/play?level=3": []}
    with multiprocessing.Pool(1) as pool:
        flooding = pool.apply_async(flood_statuses, (server.port, fens))
        while not flooding.ready():
            for target, taken in times.items():
                taken.append(server.ask(target)[1])
            time.sleep(0.01)
        print(f"{CLIENTS} clients got {dict(flooding.get())}; peak memory {server.megabytes():.0f} MB")
    for target, taken in times.items():
        print(f"  {target}: {percentiles(taken)}, of {len(taken)}")


def analyses(server: Server) -> None:
    threads = server.json("/healthz")["threads"]
    long = [server.begin(f"/v1/bestmove?movetime={9000 + number}") for number in range(threads)]
    time.sleep(0.2)
    times = [server.ask(f"/v1/play?moves=e4,e5,Nf3&level=3&seed={seed}")[1] for seed in range(200)]
    assert server.json("/healthz")["working"] >= threads
    print(f"Level 3 while analyses hold every core: {percentiles(times)}")
    started = time.perf_counter()
    for connection in long:
        connection.close()
    while server.json("/healthz")["working"]:
        pass
    print(f"They stopped {(time.perf_counter() - started) * 1000:.1f} ms after their clients hung up")


def batch(server: Server) -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{fen}\n" for fen in islice(cycle(positions(server, 100)), 1_000_000))
        file.flush()
        for query in ["route=status", "route=moves&format=text", "route=moves"]:
            before, started = server.megabytes("VmRSS"), time.perf_counter()
            curl = f"curl -sS --data-binary @{file.name} '{server.url}/v1/batch?{query}' | wc -l"
            lines = int(subprocess.check_output(curl, shell=True))
            rate = lines / (time.perf_counter() - started)
            print(
                f"{query}: {lines} lines, {rate:,.0f} a second; {before:.0f} MB, peak {server.megabytes():.0f}"
            )


def sizes(server: Server) -> None:
    game = play(server, 3, 1)["pgn"]
    inputs: list[tuple[str, str, int, Callable[[int], str]]] = [
        ("plies of moves", "/v1/play", 100, lambda size: json.dumps({"moves": SHUFFLE * (size // 4)})),
        (
            "plies of PGN",
            "/v1/status",
            100,
            lambda size: f"1. {SHUFFLE.replace(' ', ' {a note} ') * (size // 4)}",
        ),
        ("nested variations", "/v1/status", 2, lambda size: "1. e4 " + "(1. d4 " * size + ")" * size),
        ("games", "/v1/review?depth=1&fresh", 1, lambda size: game * size),
        ("lines", "/v1/batch?route=status", 1000, lambda size: "startpos\n" * size),
    ]
    for unit, target, usual, body in inputs:
        figures = []
        for size in [usual, 10 * usual, 100 * usual]:
            taken = min(server.ask(target, body(size))[1] for _ in range(3))
            figures.append(f"{size}: {taken:.1f} ms, {server.megabytes():.0f} MB")
        print(f"{target}, {unit}: {'; '.join(figures)}")


def levels(server: Server) -> None:
    for level in range(1, 9):
        before = server.cpu_seconds()
        moves = sum(len(play(server, level, seed)["history"]) for seed in range(10 if level < 7 else 1))
        each = (server.cpu_seconds() - before) / moves
        print(
            f"Level {level}: {each * 1000:.2f} ms of CPU a turn, so {5 / each:,.0f} games a core at 5 s a turn"
        )


def main() -> None:
    parts = {part.__name__: part for part in [flood, analyses, batch, sizes, levels]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of autochess")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    print(f"{os.cpu_count()} cores")
    for name in arguments.parts or parts:
        with Server(arguments.binary) as server:
            parts[name](server)


if __name__ == "__main__":
    main()
