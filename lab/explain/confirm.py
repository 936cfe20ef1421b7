"""Checks a server's explanations of real blunders, with python-chess and Stockfish as the judges.

    confirm.py URL STOCKFISH games.pgn.gz --causes 500 --puzzles 100

The blunders are the moves that the PGN marks with `??`. docs/internals/explanations.md says what counts as confirmed.
"""

import argparse
import gzip
import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import chess
import chess.engine
import chess.pgn

Json = dict[str, Any]
Ask = Callable[[str, Json], Json]
Moves = Iterable[chess.pgn.ChildNode]
Analysis = tuple[chess.engine.Score, list[chess.Move]]

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
WIN = chess.engine.Cp(200)
CLEAR_WIN = chess.engine.Cp(400)
LEVEL = chess.engine.Cp(100)


def lead(board: chess.Board, color: chess.Color) -> int:
    return sum(v * (len(board.pieces(p, color)) - len(board.pieces(p, not color))) for p, v in VALUES.items())


def exchange(board: chess.Board, square: chess.Square | None = None) -> int:
    """The most that the side to move wins by a series of captures on one square."""
    color, best = board.turn, 0
    start = lead(board, color)
    for move in list(board.generate_legal_captures()):
        if square in (None, move.to_square):
            board.push(move)
            best = max(best, lead(board, color) - start - exchange(board, move.to_square))
            board.pop()
    return best


def is_quiet(board: chess.Board) -> bool:
    return not board.is_check() and exchange(board) == 0


def replay_errors(start: chess.Board, line: Json) -> Iterator[str]:
    """What a line claims that its moves do not show."""
    board = start.copy()
    for uci, san in zip(line["uci"], line["san"], strict=True):
        if board.san(board.parse_uci(uci)) != san:
            yield "san"
        board.push_uci(uci)
    if lead(board, start.turn) - lead(start, start.turn) != line["material"]:
        yield "material"
    mates = board.is_checkmate() and board.turn != start.turn
    if line.get("mate") != ((len(line["uci"]) + 1) // 2 if mates else None):
        yield "mate"
    if "mated" in line and not board.is_checkmate():
        yield "mated"
    if line.get("draw"):
        if not (board.is_game_over() or board.is_repetition(2) or board.is_fifty_moves()):
            yield "draw"
    elif not board.is_checkmate() and not is_quiet(board):
        yield "not quiet"


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    board = board.copy()
    board.push(move)
    return board


def answer_errors(board: chess.Board, move: chess.Move, answer: Json) -> list[str]:
    played = answer["played"]
    lines = [(board, played), (board, answer["best"]), (after(board, move), played.get("refutation"))]
    lines += [(board, played.get("better")), (after(board, chess.Move.null()), answer["threat"])]
    errors = [error for start, line in lines if line for error in replay_errors(start, line)]
    shown: dict[str, Callable[[], Any]] = {
        "allows_mate": lambda: played["refutation"].get("mate"),
        "misses_mate": lambda: played["better"].get("mate"),
        "loses_material": lambda: played["material"] < 0,
        "misses_material": lambda: played["better"]["material"] > max(0, played["material"]),
        "allows_draw": lambda: played.get("draw"),
    }
    return errors + ["cause"] * (played.get("cause") in shown and not shown[played["cause"]]())


def win_percent(score: chess.engine.Score) -> float:
    return 100 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, score.score(mate_score=100_000)))))


class Judge:
    """Stockfish, with nothing carried from one search to the next."""

    def __init__(self, engine: chess.engine.SimpleEngine, nodes: int) -> None:
        self.engine, self.limit = engine, chess.engine.Limit(nodes=nodes)

    def best_of(self, board: chess.Board, moves: list[chess.Move]) -> Analysis:
        """The mover's score and the line of the last depth that was finished."""
        found: Analysis = (chess.engine.Cp(0), moves[:1])
        with self.engine.analysis(board, self.limit, root_moves=moves, game=object()) as search:
            for info in search:
                if "pv" in info and not info.get("lowerbound") and not info.get("upperbound"):
                    found = (info["score"].pov(board.turn), info["pv"])
        return found

    def finds_bad(self, board: chess.Board, move: chess.Move) -> bool:
        """Whether the move is at least an inaccuracy beside the best of the others, by Lichess's rules."""
        ours = self.best_of(board, [move])[0]
        best = self.best_of(board, [other for other in board.legal_moves if other != move])[0]
        changes_mate = ours < best and ours.is_mate() != best.is_mate()
        return changes_mate or win_percent(best) - win_percent(ours) >= 5

    def confirms_cause(self, board: chess.Board, played: Json) -> bool:
        better = played["better"]
        ours, instead = (self.best_of(board, [board.parse_uci(line["uci"][0])]) for line in (played, better))
        is_bad = win_percent(instead[0]) - win_percent(ours[0]) >= 5
        match played["cause"]:
            case "allows_mate":
                return ours[0] < chess.engine.Cp(-50_000) and instead[0] > chess.engine.Mate(-99)
            case "misses_mate":
                return instead[0] >= chess.engine.Mate(better["mate"])
            case "allows_draw":
                return is_bad and abs(win_percent(ours[0]) - 50) < 5
            case "loses_material":
                return is_bad and shows_material(board, ours, played)
            case _:
                return is_bad and shows_material(board, instead, better)

    def confirms_puzzle(self, puzzle: Json) -> bool:
        board = chess.Board(puzzle["fen"])
        for index, uci in enumerate(puzzle["solution"]["uci"]):
            move = board.parse_uci(uci)
            others = [other for other in board.legal_moves if other != move]
            if index % 2 == 0 and (
                self.best_of(board, [move])[0] < WIN or (others and self.best_of(board, others)[0] >= WIN)
            ):
                return False
            board.push(move)
        return True


def shows_material(start: chess.Board, analysis: Analysis, claim: Json) -> bool:
    """Whether the judge's own line, when it is next quiet after as many moves, has half of the claim, or mates."""
    (score, moves), board, sign = analysis, start.copy(), 1 if claim["material"] > 0 else -1
    if sign * (score.mate() or 0) > 0:
        return True
    for count, move in enumerate(moves, 1):
        board.push(move)
        captures_next = count < len(moves) and board.is_capture(moves[count])
        if count >= len(claim["uci"]) and not captures_next and is_quiet(board):
            break
    return bool(2 * sign * (lead(board, start.turn) - lead(start, start.turn)) >= abs(claim["material"]))


def blunders(path: Path) -> Iterator[chess.pgn.ChildNode]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
        while game := chess.pgn.read_game(file):
            yield from (node for node in game.mainline() if chess.pgn.NAG_BLUNDER in node.nags)


def share(name: str, part: int, whole: int) -> None:
    print(f"{name}: {part} of {whole}, {100 * part / max(whole, 1):.1f}%")


def check_causes(ask: Ask, judge: Judge, moves: Moves, wanted: int, nodes: int) -> None:
    causes: Counter[str] = Counter()
    confirmed: Counter[str] = Counter()
    agreed: Counter[bool] = Counter()
    false_claims = 0
    for node in moves:
        board = node.parent.board()
        history = [move.uci() for move in board.move_stack]
        question = {"fen": board.root().fen(), "moves": history, "move": node.move.uci()}
        answer = ask("explain", question | {"nodes": nodes, "fresh": True})
        played = answer["played"]
        cause = played.get("cause") or "not bad"
        is_concrete = cause not in ("not bad", "positional")
        causes[cause] += 1
        agreed[is_concrete] += played.get("judgement") == "blunder"
        errors = answer_errors(board, node.move, answer)
        false_claims += len(errors)
        confirmed[cause] += (is_confirmed := is_concrete and judge.confirms_cause(board, played))
        if errors or is_concrete and not is_confirmed:
            print(f"{errors or 'unconfirmed'} {board.fen()} {played['text']}")
        concrete = causes.total() - causes["not bad"] - causes["positional"]
        if concrete >= wanted:
            break
    for cause, count in causes.most_common():
        print(f"{cause}: {count}, confirmed {confirmed[cause]}")
    share("Marked blunders with a concrete cause", concrete, causes.total())
    share("Of those that we call blunders too", agreed[True], agreed.total())
    share("Concrete causes confirmed", confirmed.total(), concrete)
    print(f"Claims that fail on replay: {false_claims}")


def check_puzzles(ask: Ask, judge: Judge, moves: Moves, wanted: int) -> None:
    tried = found = confirmed = false_claims = 0
    for node in moves:
        before, later, mover = node.parent.eval(), node.eval(), node.parent.turn()
        # Other blunders seldom make a puzzle, and take as long to try.
        if before is None or later is None or before.pov(mover) < CLEAR_WIN or later.pov(mover) > LEVEL:
            continue
        board = node.parent.board()
        tried += 1
        question = {"fen": board.fen(), "moves": node.move.uci(), "puzzles": True, "fresh": True}
        for puzzle in ask("review", question)["games"][0]["puzzles"]:
            if puzzle["goal"] != "win":
                continue
            found += 1
            false_claims += len(list(replay_errors(board, puzzle["solution"])))
            confirmed += (is_confirmed := judge.confirms_puzzle(puzzle))
            if not is_confirmed:
                print(f"unconfirmed {puzzle['fen']} {puzzle['solution']['text']}")
        if found >= wanted:
            break
    share("Wins thrown away that make a puzzle", found, tried)
    share("Puzzles confirmed", confirmed, found)
    print(f"Claims that fail on replay: {false_claims}")


def server_at(url: str) -> Ask:
    def ask(route: str, question: Json) -> Json:
        with urlopen(f"{url}/v1/{route}", json.dumps(question).encode()) as response:
            answer: Json = json.load(response)
            return answer

    return ask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("stockfish")
    parser.add_argument("pgn", type=Path)
    parser.add_argument("--skip", type=int, default=0, help="blunders to pass over, such as those tuned on")
    parser.add_argument("--causes", type=int, default=500, help="concrete causes to check")
    parser.add_argument("--puzzles", type=int, default=100, help="puzzles to check")
    parser.add_argument("--nodes", type=int, default=150_000, help="for each explanation")
    parser.add_argument("--judge-nodes", type=int, default=100_000, help="for each of Stockfish's searches")
    args = parser.parse_args()
    ask = server_at(args.url)

    with chess.engine.SimpleEngine.popen_uci(args.stockfish) as engine:
        judge = Judge(engine, args.judge_nodes)
        if args.causes:
            check_causes(ask, judge, islice(blunders(args.pgn), args.skip, None), args.causes, args.nodes)
        if args.puzzles:
            check_puzzles(ask, judge, islice(blunders(args.pgn), args.skip, None), args.puzzles)


if __name__ == "__main__":
    main()
