"""Reads `LICENCE|PACKAGE` lines, and fails unless every package can be used on permissive terms."""

import re
import sys

PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_permissive(expression: str) -> bool:
    """Evaluates an SPDX expression, innermost brackets first."""
    expression = re.sub(r" WITH [\w.-]+", "", expression).replace("/", " OR ")
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_permissive(inner[1]) else "refused")
    return any(
        all(licence.strip() in PERMISSIVE for licence in choice.split(" AND "))
        for choice in expression.split(" OR ")
    )


packages = {line.strip().removesuffix(" (*)") for line in sys.stdin if line.strip()}
refused = sorted(package for package in packages if not is_permissive(package.split("|")[0]))
print(*refused, f"{len(packages)} packages, {len(refused)} refused", sep="\n")
sys.exit(1 if refused or not packages else 0)
