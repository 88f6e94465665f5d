"""Bakes a level in shards on a Dask cluster, and merges them into the bytes of a single bake."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

BAD_INPUT = 2


def run_wits(command: Sequence[str]) -> None:
    """Runs the tool. A failure raises an error that holds the tool's own message."""
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise ChildProcessError(finished.stderr.strip() or f"{command[0]} ended with status {finished.returncode}")


def bake_shard(bake: Sequence[str], number: int, count: int) -> bytes:
    """Runs on a worker. The shard returns through Dask, so the workers need no folder in common to write to."""
    with tempfile.TemporaryDirectory() as folder:
        shard = Path(folder, "shard")
        run_wits([*bake, "--shard", f"{number}/{count}", "--threads", "1", "--output", str(shard)])
        return shard.read_bytes()


def bake_on(client: Client, wits: str, bake_arguments: Sequence[str], count: int, output: Path) -> None:
    """Writes each shard to disk as it arrives, then merges them."""
    bake = [wits, "bake", *bake_arguments]
    # Not pure: the same command gives other bytes once the level's file has changed.
    futures = (client.submit(bake_shard, bake, number, count, pure=False) for number in range(1, count + 1))
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        shards: list[str] = []
        for future in as_completed(list(futures)):
            shards.append(str(Path(folder, f"{len(shards)}.shard")))
            Path(shards[-1]).write_bytes(future.result())
            future.release()
            print(f"{len(shards)} of {count} shards", file=sys.stderr)
        run_wits([wits, "merge", *shards, "--output", str(output)])


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to `wits bake`.", allow_abbrev=False)
    parser.add_argument("level", type=Path, help="the level, at a path that every worker can read")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the PathData file to write")
    parser.add_argument("--shards", type=positive, default=16, help="how many parts (default: %(default)s)")
    parser.add_argument("--scheduler", help="the cluster's address (default: start a cluster on this machine)")
    parser.add_argument("--workers", type=positive, default=2, help="of that local cluster (default: %(default)s)")
    parser.add_argument("--wits", default="wits", help="the tool, here and on the workers (default: %(default)s)")
    options, flags = parser.parse_known_args()
    try:
        with ExitStack() as stack:
            cluster = options.scheduler or stack.enter_context(
                LocalCluster(n_workers=options.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
            )
            client = stack.enter_context(Client(cluster))
            bake_on(client, options.wits, [str(options.level.absolute()), *flags], options.shards, options.output)
    except OSError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    return 0


if __name__ == "__main__":
    sys.exit(main())
