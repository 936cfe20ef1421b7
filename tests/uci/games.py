"""Drives the engine through python-chess as lichess-bot does: whole games on a clock, with pondering.

Usage: games.py PROGRAM [GAMES [SECONDS]]. It needs `pip install chess`, which is GPL and only a test tool.
With SECONDS, which needs a quiet machine, a loss on time is a failure too.
"""

import sys
import time

import chess
import chess.engine

# The options in lichess-bot's default configuration, but for the size of the machine.
OPTIONS = {"Move Overhead": 100, "Threads": 1, "Hash": 16, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}
ENDED = {
    "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1": chess.engine.Mate(0),
    "k7/2Q5/1K6/8/8/8/8/8 b - - 0 1": chess.engine.Cp(0),
}


def play(engines, game, seconds, is_timed):
    board = chess.Board()
    clocks = dict.fromkeys(chess.COLORS, seconds)
    expected = dict.fromkeys(chess.COLORS)
    hits = 0
    while not board.is_game_over(claim_draw=True):
        turn = board.turn
        limit = chess.engine.Limit(white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK])
        started = time.monotonic()
        result = engines[turn].play(board, limit, game=game, ponder=True, info=chess.engine.INFO_ALL)
        clocks[turn] -= time.monotonic() - started
        assert clocks[turn] > 0 or not is_timed, f"lost on time at {board.fen()}"
        clocks[turn] = max(clocks[turn], 0.001)
        assert result.move in board.legal_moves
        # After a ponder hit, python-chess keeps only what the engine says from then on.
        if "score" in result.info:
            assert result.info["wdl"].relative.total() == 1000
        hits += result.move == expected[not turn]
        expected[turn] = result.ponder
        board.push(result.move)
    assert hits > 0, "no ponder hit in a whole game"
    left = min(clocks.values())
    print(f"{board.result(claim_draw=True)} in {board.ply()} plies, {hits} ponder hits, {left:.2f} s left")


def main(program, games="1", seconds=None):
    start = chess.engine.SimpleEngine.popen_uci
    with start([program, "--uci"]) as white, start([program, "--uci"]) as black:
        white.configure(OPTIONS)
        black.configure(OPTIONS)
        for game in range(int(games)):
            play({chess.WHITE: white, chess.BLACK: black}, game, float(seconds or 5), seconds is not None)
        for fen, score in ENDED.items():
            assert white.analyse(chess.Board(fen), chess.engine.Limit(depth=5))["score"].relative == score


if __name__ == "__main__":
    main(*sys.argv[1:])
