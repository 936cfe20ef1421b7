"""Puts real chess into most generated requests, or nearly every answer would be an error."""

import random

import schemathesis

PROMOTION = "r3k2r/1P1n1ppp/7b/2pP3q/1b6/2N2N2/P2B1PpP/R3K2R w KQkq c6 0 12"
GAME = '[White "A"]\n\n1. e4 e5 2. Qh5 {early} Nc6 (2... Nf6) 3. Bc4 Nf6 4. Qxf7# 1-0'

# A position, and moves to try in it. Between them they fill every optional field of an answer.
SCENES = [
    ({}, ["e2e4", "Nf3", "Bc4"]),
    ({"fen": PROMOTION}, ["d5c6", "e1c1", "b7a8q", "b7b8", "e1g1"]),
    ({"fen": "4k3/8/8/8/1b6/8/4r3/1N2KN2"}, ["e1e2", "Nd2"]),
    ({"fen": "6k1/5ppp/8/8/8/8/8/R3K1N1 w - - 99 80"}, ["a1a8", "g1f3"]),
    ({"fen": "4k3/4r3/8/8/8/1N3N2/4B3/4K3 w - -"}, ["Nd4", "e2d3"]),
    ({"fen": "7k/5Q2/6K1/8/8/8/8/8 b - -"}, ["h8g8"]),
    ({"fen": "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"}, ["e1e2"]),
    ({"listing": "WK 60, WR 63, WP 28, BK 04, BP 27, TURN W, EP 27"}, ["60-62", "28-19"]),
    ({"pgn": GAME}, ["e8e7"]),
    ({"pgn": "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"}, ["g1f3"]),
]
PGN_FILES = [GAME, f"{GAME}\n\n1. e4 e4 *", f'[FEN "{PROMOTION}"]\n\n12. dxc6 O-O *', '[White "A"]\n\n*']
PUZZLE = "p12w02r0j8000gm0003dqc7gm7nr7k8mcwx"
SMALL_NUMBERS = {"depth": 2, "nodes": 300, "undo": 1, "proof_nodes": 300, "size": 128}


def with_chess(parameters, path, choose):
    # Fewer parameters contradict each other less often.
    parameters = {name: value for name, value in parameters.items() if choose([True, False])}
    position, moves = choose(SCENES)
    if path == "/v1/games":
        return {**parameters, "pgn": choose(PGN_FILES)}
    if path == "/v1/review":
        return {**parameters, "pgn": choose(PGN_FILES), "nodes": 300}
    if path.startswith("/v1/puzzle"):
        chosen = {
            name: parameters[name] for name in ("rating", "seed", "count", "solution") if name in parameters
        }
        tried = {"id": PUZZLE, "move": choose(["Nc7+", "h3"])}
        return choose([chosen, tried]) if path == "/v1/puzzle" else chosen
    for name in ("fen", "listing", "pgn"):
        parameters.pop(name, None)
    move = choose(moves)
    sensible = {"move": move, "moves": [move], "searchmoves": [move], "from": move[:2], **SMALL_NUMBERS}
    sensible |= {"last_move": "e2e4", "arrows": ["g1f3"]}
    if path == "/v1/perft":
        parameters["depth"] = 2
    return {**{name: sensible.get(name, value) for name, value in parameters.items()}, **position}


@schemathesis.hook
def map_case(context, case):
    # Seeded by the case, so that a run repeats.
    choose = random.Random(repr((case.query, case.body))).choice
    if not case.path.startswith("/v1/") or choose([True, False, False, False]):
        return case
    if case.path == "/v1/batch":
        case.query = {"route": choose(["moves", "status", "position", "bestmove"])}
        case.body = f"{PROMOTION}\n{case.body}\n"
    elif isinstance(case.body, dict):
        case.body = with_chess(case.body, case.path, choose)
    elif case.method == "GET":
        case.query = with_chess(case.query or {}, case.path, choose)
    return case
