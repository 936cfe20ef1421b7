"""Measures a server's explanations. docs/internals/explanations.md says what each figure means.

measure.py URL moves games.pgn.gz STOCKFISH --games 100
measure.py URL factors games.pgn.gz STOCKFISH --count 400
measure.py URL endings TABLES... --count 40
"""

import argparse
import gzip
import io
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import chess.syzygy
from confirm import Ask, Json, Judge, after, lead, replay_errors, server_at, share, win_percent

# Flaws that say only that another move was better.
VAGUE_FLAWS = {"wrong_square", "wrong_recapture", "too_slow"}
CAPTURE_AS_ATTACK = re.compile(r"x[a-h][1-8]\S*(,? which| then| was better: it| is [a-z ]+: it)? attacks")
TOLD_AS_LOSS = re.compile(r"^\S+ (loses|lets)")


def shuffled_games(path: Path, seed: int) -> Iterator[chess.pgn.Game]:
    with gzip.open(path, "rt") as file:
        texts = file.read().split("[Event ")[1:]
    random.Random(seed).shuffle(texts)
    return (game for text in texts if (game := chess.pgn.read_game(io.StringIO("[Event " + text))))


def is_behind(line: Json) -> bool:
    return line["material"] < 0 and not any(
        line.get(key) for key in ("compensation", "mate", "mated", "draw")
    )


def names_nothing(told: Json) -> bool:
    has_flaw = told.get("flaw", {}).get("name", "too_slow") not in VAGUE_FLAWS
    has_purpose = re.search(r"(was better|more exact|out longer): |misses \S+, which", told["text"])
    return told["cause"] == "positional" and not (
        has_flaw or has_purpose or any(told[key] for key in ("allows", "misses", "differences"))
    )


def errors_in(board: chess.Board, told: Json) -> Iterator[str]:
    """The claims of an explanation that fail on replay."""
    move = board.parse_uci(told["uci"][0])
    for start, line in [(board, told), (board, told["better"]), (after(board, move), told.get("refutation"))]:
        if line:
            yield from replay_errors(start, line)
            for side_line in filter(None, (line.get("threat"), line.get("obvious_reply"))):
                yield from replay_errors(chess.Board(side_line["fen"]), side_line)
    for start, key in [(after(board, move), "allows"), (board, "misses")]:
        for achievement in told[key]:
            shown = start.copy()
            for san in achievement["san"]:
                shown.push_san(san)
    for difference in told["differences"]:
        shown = board.copy()
        for san in difference["san"]:
            shown.push_san(san)
        shown = shown if difference["change"] in ("gained", "conceded") else board
        if not all(shown.piece_at(chess.parse_square(square)) for square in difference["squares"]):
            yield "difference"


def measure_moves(ask: Ask, judge: Judge, games: Iterator[chess.pgn.Game]) -> None:
    counts: Counter[str] = Counter()

    def count(name: str, applies: object, board: chess.Board, text: str) -> None:
        counts[name] += bool(applies)
        if applies:
            print(f"{name} | {board.fen()} | {text}")

    for game in games:
        moves = [move.uci() for move in game.mainline_moves()]
        board = game.board()
        for ply in ask("review", {"moves": moves, "fresh": True})["games"][0]["plies"]:
            move = board.parse_uci(ply["move"]["uci"])
            if "better" in (told := ply.get("explanation") or {}):
                text, better, reply = told["text"], told["better"], told.get("refutation")
                texts = " ".join(line["text"] for line in (told, better, reply) if line)
                counts["bad moves"] += 1
                count("Nothing named", names_nothing(told), board, text)
                count(
                    "Punishment behind, unpaid",
                    reply and is_behind(reply),
                    board,
                    reply["text"] if reply else "",
                )
                count("Better line behind, unpaid", is_behind(better), board, better["text"])
                count("Better line told as a loss", TOLD_AS_LOSS.match(better["text"]), board, better["text"])
                count("Capture told as an attack", CAPTURE_AS_ATTACK.search(texts), board, texts)
                count("Wins and loses nothing", "wins and loses nothing" in texts, board, texts)
                count("Fails on replay", errors := list(errors_in(board, told)), board, f"{errors} {text}")
                if told.get("judgement") == "blunder":
                    counts["blunders"] += 1
                    count("Blunders that are not bad", not judge.finds_bad(board, move), board, text)
            board.push(move)
    for name, part in counts.items():
        if name[0].isupper():
            share(name, part, counts["blunders" if name.startswith("Blunders") else "bad moves"])


def measure_factors(ask: Ask, judge: Judge, games: Iterator[chess.pgn.Game], wanted: int, nodes: int) -> None:
    """One position from each game: the first, from a random ply on, whose material is level."""
    draw, agreed, total = random.Random(1), 0, 0
    for game in games:
        nodes_of_game = list(game.mainline())
        later = (node.board() for node in nodes_of_game[draw.randrange(len(nodes_of_game) + 1) :])
        board = next((one for one in later if lead(one, chess.WHITE) == 0 and not one.is_game_over()), None)
        if (
            board is None
            or abs(win_percent(score := judge.best_of(board, list(board.legal_moves))[0]) - 50) < 9.1
        ):
            continue
        leader = chess.COLOR_NAMES[board.turn == (score > chess.engine.Cp(0))]
        assessment = ask("explain", {"fen": board.fen(), "nodes": nodes, "fresh": True})["assessment"]
        total += 1
        agreed += (agrees := [factor["color"] for factor in assessment["factors"][:1]] == [leader])
        if not agrees:
            print(f"{board.fen()} | {score} | {assessment['text']}")
        if total == wanted:
            break
    share("The first factor favours Stockfish's side", agreed, total)


def random_ending(name: str, draw: random.Random) -> chess.Board:
    """A legal position with the pieces of a table such as KRvKP, for either colour."""
    strong, weak = name.split("v")
    while True:
        board = chess.Board.empty()
        for symbol, square in zip(
            strong + weak.lower(), draw.sample(chess.SQUARES, len(name) - 1), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = draw.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            return board.mirror() if draw.random() < 0.5 else board


def measure_endings(ask: Ask, folders: list[Path], each: int, nodes: int, seed: int) -> None:
    tables, draw = chess.syzygy.Tablebase(), random.Random(seed)
    counts: Counter[str] = Counter()
    for folder in folders:
        tables.add_directory(str(folder))
    for name in sorted(file.stem for folder in folders for file in folder.glob("*.rtbw")):
        for _ in range(0 if name in ("KBvK", "KNvK") else each):
            board = random_ending(name, draw)
            told = ask("explain", {"fen": board.fen(), "nodes": nodes, "fresh": True})["assessment"]
            winner = {2: board.turn, -2: not board.turn}.get(tables.probe_wdl(board))
            truth = ("drawn", None) if winner is None else ("winning", chess.COLOR_NAMES[winner])
            counts["positions"] += 1
            if told["verdict"] in ("drawn", "winning"):
                counts["claims"] += 1
                counts["wrong"] += (is_wrong := (told["verdict"], told["leader"]) != truth)
                if is_wrong:
                    print(f"{board.fen()} | {truth} | {told['text']}")
    share("Positions called drawn or winning", counts["claims"], counts["positions"])
    share("Of those, wrong", counts["wrong"], counts["claims"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("what", choices=["moves", "factors", "endings"])
    parser.add_argument(
        "paths", type=Path, nargs="+", help="games and Stockfish, or folders of Syzygy tables"
    )
    parser.add_argument("--games", type=int, default=100, help="games to review")
    parser.add_argument("--count", type=int, default=400, help="positions in all, or of each ending")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=150_000, help="for each explanation")
    parser.add_argument("--judge-nodes", type=int, default=200_000, help="for each of Stockfish's searches")
    args = parser.parse_args()
    ask = server_at(args.url)

    if args.what == "endings":
        measure_endings(ask, args.paths, args.count, args.nodes, args.seed)
        return
    with chess.engine.SimpleEngine.popen_uci(str(args.paths[1])) as engine:
        judge, games = Judge(engine, args.judge_nodes), shuffled_games(args.paths[0], args.seed)
        if args.what == "moves":
            measure_moves(ask, judge, islice(games, args.games))
        else:
            measure_factors(ask, judge, games, args.count, args.nodes)


if __name__ == "__main__":
    main()
