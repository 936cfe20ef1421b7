"""Plays a game to its end through a client that was generated from the OpenAPI file."""

import sys

from autochess_client import Client
from autochess_client.api.chess import get_board_png, post_bestmove, post_play, post_review
from autochess_client.models import (
    BestMoveAnswer,
    BestMoveRequest,
    PlayAnswer,
    PlayRequest,
    Problem,
    ReviewAnswer,
    ReviewRequest,
)

client = Client(sys.argv[1], raise_on_unexpected_status=True)


def play(**parameters):
    return post_play.sync(client=client, body=PlayRequest.from_dict(parameters))


game = play(level=1, computer="black", seed=1)
assert isinstance(game, PlayAnswer), game

refusal = play(**game.next_.to_dict(), move="Bc4")
assert isinstance(refusal, Problem) and (refusal.code, refusal.reason) == ("illegal_move", "blocked"), refusal

while not game.status.over:
    moves = [move.uci for move in game.history]
    hint = post_bestmove.sync(client=client, body=BestMoveRequest(moves=moves, nodes=2000))
    assert isinstance(hint, BestMoveAnswer), hint
    game = play(**game.next_.to_dict(), move=hint.move.uci)
    assert isinstance(game, PlayAnswer), game
    assert [move.uci for move in game.history][: len(moves) + 1] == [*moves, hint.move.uci]

review = post_review.sync(client=client, body=ReviewRequest(pgn=game.pgn, nodes=200))
assert isinstance(review, ReviewAnswer) and len(review.games[0].plies) == len(game.history), review
assert get_board_png.sync(client=client, fen=game.fen).payload.read(4) == b"\x89PNG"
print(f"The generated client played {len(game.history)} plies. {game.status.text}")
