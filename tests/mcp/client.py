"""Calls every tool with the protocol's official Python client: over both transports, with and without a handshake.

Usage: client.py PROGRAM URL, where URL is a running server's. It needs `pip install mcp`.
"""

import asyncio
import base64
import sys

from mcp import Client, StdioServerParameters

GAME = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
# Each tool's arguments, and something that its text must say.
CALLS = {
    "describe_position": ({"moves": GAME, "ply": 5, "effort": "quick"}, "White threatens Qxf7#"),
    "evaluate_moves": (
        {"moves": GAME, "before_move": "3...", "effort": "quick"},
        "played in the game: blunder",
    ),
    "review_game": ({"moves": GAME, "effort": "quick"}, "3...Nf6"),
    "play_move": ({"move": "e4", "elo": 1200}, "The computer (Black) played 1..."),
    "puzzle": ({"rating": 1000, "themes": "fork"}, "to move and win."),
    "draw_board": ({"moves": GAME}, "White at the bottom"),
}


async def check(server, mode):
    async with Client(server, mode=mode) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == list(CALLS), tools
        for name, (arguments, phrase) in CALLS.items():
            progress = []

            async def report(done, total, message, progress=progress):
                progress.append(done / total)

            result = await client.call_tool(name, arguments, progress_callback=report)
            assert not result.is_error and phrase in result.content[0].text, result
            assert bool(progress) == (name == "review_game"), progress
            if name == "draw_board":
                assert base64.b64decode(result.content[1].data).startswith(b"\x89PNG"), result
            else:
                assert result.structured_content, result
        refusal = await client.call_tool("play_move", {"move": "Nf6"})
        assert refusal.is_error and "Did you mean 1. Nf3?" in refusal.content[0].text, refusal
        return client.protocol_version


async def main(program, url):
    transports = {"stdio": StdioServerParameters(command=program, args=["mcp"]), "HTTP": f"{url}/mcp"}
    for name, server in transports.items():
        for mode in ["auto", "legacy"]:
            print(f"{name}, version {await check(server, mode)}: all {len(CALLS)} tools work")


asyncio.run(main(*sys.argv[1:]))
