"""Checks with Stockfish the moves that a review praised, and lists them to be read.

    autochess review games.pgn > reviewed.pgn
    confirm.py reviewed.pgn STOCKFISH --moves 50

A praised move is sound if it is within 5 points of win percent of the best other move, and keeps 40 or more.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator

import chess
import chess.engine
import chess.pgn

HEADINGS = {"Brilliant.": "brilliant", "Great move.": "great"}


def plies(path: str) -> Iterator[chess.pgn.ChildNode]:
    with open(path, encoding="utf-8") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield from game.mainline()


def comment(node: chess.pgn.ChildNode) -> str:
    """The review's words."""
    return " ".join(node.comments).partition("Autochess: ")[2].partition(" [%")[0]


def praise(node: chess.pgn.ChildNode) -> str | None:
    return next((name for heading, name in HEADINGS.items() if comment(node).startswith(heading)), None)


def chances(
    engine: chess.engine.SimpleEngine, limit: chess.engine.Limit, board: chess.Board, moves: list[chess.Move]
) -> float:
    """The mover's win percent with the best of `moves`."""
    score = engine.analyse(board, limit, root_moves=moves)["score"].relative.score(mate_score=10_000)
    return 100 / (1 + math.exp(-0.00368208 * score))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pgn")
    parser.add_argument("stockfish")
    parser.add_argument("--moves", type=int, default=50)
    parser.add_argument("--nodes", type=int, default=400_000)
    args = parser.parse_args()

    found, limit = Counter[str](), chess.engine.Limit(nodes=args.nodes)
    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        for node in plies(args.pgn):
            found["plies"] += 1
            if (name := praise(node)) is None:
                continue
            found[name] += 1
            if found["checked"] >= args.moves:
                continue
            board = node.parent.board()
            others = [move for move in board.legal_moves if move != node.move]
            kept, other = (chances(engine, limit, board, moves) for moves in ([node.move], others))
            is_sound = kept >= max(other - 5, 40)
            found.update({"checked": 1, "sound": int(is_sound)})
            verdict = "sound" if is_sound else "UNSOUND"
            print(
                f"{verdict}: {kept:.0f} against {other:.0f} in {board.fen()}\n  {comment(node)}", flush=True
            )
    print(dict(found))


if __name__ == "__main__":
    main()
