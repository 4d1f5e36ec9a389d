"""Many games under injected faults and kill -9, each checked against a model.

Run as `python -m benchmarks.faults`, on Linux, with the `test` extra. It exits 1 if anything was
lost, doubled or untrue. The seed fixes the choices; their timing is the machine's.
"""

import asyncio
import sys
from argparse import ArgumentParser

from harness.faults import Outcome, Plan, run
from harness.rig import scratch_database


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    for name in ("seed", "interactions", "kills"):
        parser.add_argument(f"--{name}", type=int, default=Plan._field_defaults[name])
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    options = parser.parse_args()

    async def in_scratch_database() -> Outcome:
        async with scratch_database(options.postgres) as url:
            return await run(Plan(options.seed, options.interactions, options.kills), url)

    wrongs, counts = asyncio.run(in_scratch_database())
    for name, count in sorted(counts.items()):
        print(f"{name:32}{count:7,}")
    print(*wrongs, f"{len(wrongs)} things lost, doubled or untrue", sep="\n")
    return 1 if wrongs else 0


if __name__ == "__main__":
    sys.exit(main())
