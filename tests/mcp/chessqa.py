"""Answers ChessQA's questions about positions, each from one call of describe_position, knowing no chess.

Usage: chessqa.py PROGRAM QUESTIONS.jsonl.gz. It fails if any kind of question is under 98%.
"""

import gzip
import json
import re
import subprocess
import sys
from collections import defaultdict

LEAST_SHARE = 0.98


def ask(method, params):
    print(
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
        file=server.stdin,
        flush=True,
    )
    return json.loads(server.stdout.readline())["result"]


def describe(row):
    fen, _, moves = row["input"].partition(" | ")
    square = re.search(r" on (?:square )?([a-h][1-8])\b", row["question"])
    arguments = {"fen": fen, "moves": moves, "square": square and square[1]}
    arguments |= {"analysis": False, "legal_moves": True, "patterns": True}
    return ask("tools/call", {"name": "describe_position", "arguments": arguments})["structuredContent"]


def pieces(answer):
    sides = [(color, answer[color]) for color in ["white", "black"]]
    return {
        square: f"{color} {piece}".title()
        for color, kinds in sides
        for piece in kinds
        for square in kinds[piece].split()
    }


def patterns(answer, name, field="squares"):
    return [pattern[field] for pattern in answer["patterns"] if pattern["name"] == name]


def items(text):
    return text.split(", ")


def arrangement(text):
    kinds = re.findall(r"(\w+ \w+): \[(.*?)\]", text)
    return [(square, piece) for piece, squares in kinds for square in re.findall(r"\w\d", squares)]


def steps(moves):
    """The set writes these promotions with no piece."""
    return [move[:4] for move in moves]


# For each kind: how to read the tool's answer, and how to read the set's. Order does not count.
KINDS = {
    "structural_piece_arrangement": (lambda answer: pieces(answer).items(), arrangement),
    "structural_legal_move_piece": (lambda answer: answer["square"]["legal_moves"], items),
    "structural_legal_move_all": (lambda answer: answer["legal_moves"], items),
    "structural_check_in_1": (
        lambda answer: [uci for uci, san in answer["legal_moves"].items() if san[-1] in "+#"],
        items,
    ),
    "structural_check_detection": (
        lambda answer: [f"{pieces(answer)[square]} at {square}" for square in answer["checkers"]],
        items,
    ),
    "structural_protect_squares": (lambda answer: answer["square"]["defends"], items),
    "structural_capture_squares": (lambda answer: answer["square"]["attacks"], items),
    "structural_control_squares": (lambda answer: answer["square"]["covers"], items),
    "structural_state_tracking_short": (lambda answer: [answer["fen"]], items),
    "structural_state_tracking_mid": (lambda answer: [answer["fen"]], items),
    "structural_state_tracking_long": (lambda answer: [answer["fen"]], items),
    "motifs_battery": (
        lambda answer: map(frozenset, patterns(answer, "battery")),
        lambda text: [frozenset(item.split(">")) for item in items(text)],
    ),
    "motifs_fork": (
        lambda answer: [f"{by}>{'-'.join(sorted(rest))}" for by, *rest in patterns(answer, "fork")],
        items,
    ),
    "motifs_pin": (lambda answer: map(">".join, patterns(answer, "pin")), items),
    "motifs_skewer": (lambda answer: map(">".join, patterns(answer, "skewer")), items),
    "motifs_discovered_check": (lambda answer: steps(patterns(answer, "discovered_check", "uci")), items),
    "motifs_double_check": (lambda answer: steps(patterns(answer, "double_check", "uci")), items),
}

program, questions = sys.argv[1:]
results = defaultdict(list)
with subprocess.Popen([program, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
    client = {"name": "chessqa", "version": "1"}
    ask("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
    with gzip.open(questions) as lines:
        for row in map(json.loads, lines):
            ours, theirs = KINDS[row["task_type"]]
            given, expected = set(ours(describe(row))), set(theirs(row["correct_answer"]))
            results[row["task_type"]].append(given == expected)
            if given != expected:
                print(f"{row['task_type']}, {row['input']}: the answers differ in {given ^ expected}")

for kind in KINDS:
    print(f"{kind}: {sum(results[kind])} of {len(results[kind])}")
sys.exit(any(sum(results[kind]) / len(results[kind]) < LEAST_SHARE for kind in KINDS))
