"""Checks a server's puzzles with Stockfish: each of the solver's moves must be the only win.

    confirm.py URL STOCKFISH --puzzles 500

A move wins if it scores 200 centipawns. Where it mates, other moves that mate at once do not count against it.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count, islice
from typing import Any
from urllib.request import urlopen

import chess
import chess.engine

Json = dict[str, Any]

WIN = chess.engine.Cp(200)


def sample(url: str, first_seed: int) -> Iterator[Json]:
    """Different puzzles, drawn evenly from all that ship."""
    seen = set()
    for seed in count(first_seed):
        with urlopen(f"{url}/v1/puzzle?seed={seed}") as response:
            puzzle = json.load(response)
        if puzzle["id"] not in seen:
            seen.add(puzzle["id"])
            yield puzzle


def mates(board: chess.Board, move: chess.Move) -> bool:
    after = board.copy()
    after.push(move)
    return after.is_checkmate()


def objection(engine: chess.engine.SimpleEngine, limit: chess.engine.Limit, puzzle: Json) -> str | None:
    """The first thing that Stockfish sees otherwise, with nothing carried over from another puzzle."""
    board = chess.Board(puzzle["fen"])
    for index, uci in enumerate(puzzle["solution"]["uci"]):
        move = board.parse_uci(uci)
        others = [other for other in board.legal_moves if other != move and not mates(board, other)]
        for moves, should_win in [([move], True), (others, False)]:
            if index % 2 == 0 and moves and not mates(board, moves[0]):
                found = engine.analyse(board, limit, root_moves=moves, game=puzzle["id"])
                if (found["score"].relative >= WIN) != should_win:
                    return f"{board.san(found['pv'][0])} scores {found['score'].relative} in {board.fen()}"
        board.push(move)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("url")
    parser.add_argument("stockfish")
    parser.add_argument("--puzzles", type=int, default=500, help="puzzles to check")
    parser.add_argument("--nodes", type=int, default=300_000, help="of each of Stockfish's searches")
    parser.add_argument("--seed", type=int, default=0, help="the first seed of the sample")
    args = parser.parse_args()

    confirmed = 0
    with chess.engine.SimpleEngine.popen_uci(args.stockfish, timeout=120) as engine:
        for puzzle in islice(sample(args.url, args.seed), args.puzzles):
            if found := objection(engine, chess.engine.Limit(nodes=args.nodes), puzzle):
                print(f"{puzzle['id']}: {found}", flush=True)
            else:
                confirmed += 1
    print(f"Confirmed: {confirmed} of {args.puzzles}")


if __name__ == "__main__":
    main()
