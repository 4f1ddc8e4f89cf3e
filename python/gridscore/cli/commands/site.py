"""Build the static leaderboard site into OUT/site, and optionally serve it."""

import argparse
import shlex
from contextlib import suppress

from gridscore.cli.commands import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_out(parser)
    parser.add_argument("--serve", action="store_true", help="then serve it to this machine only")
    parser.add_argument(
        "--port", type=int, default=3000, help="the port to serve on (default: %(default)s)"
    )
    parser.add_argument(
        "--base-path",
        default="",
        metavar="PATH",
        help="the sub-path that it will be hosted under, such as /forecasts",
    )
    parser.add_argument(
        "--no-observations",
        action="store_true",
        help="omit observations, and every value in a series' units that could reveal one",
    )


def run(arguments: argparse.Namespace) -> None:
    from gridscore.site.building import build_site, normalise_base_path
    from gridscore.site.serving import LOOPBACK, create_server

    base_path = normalise_base_path(arguments.base_path)
    site = build_site(arguments.out, base_path, has_observations=not arguments.no_observations)
    print(f"Site: {site}")
    if not arguments.serve:
        command = ["gridscore", "site", "--out", str(arguments.out), "--serve"]
        command += ["--base-path", base_path] if base_path else []
        command += ["--no-observations"] if arguments.no_observations else []
        print("See it with:", shlex.join(command))
        return
    with create_server(site, base_path, arguments.port) as server, suppress(KeyboardInterrupt):
        print(f"Open http://{LOOPBACK}:{server.server_port}{base_path}/ (Ctrl-C stops)", flush=True)
        server.serve_forever()
