#!/usr/bin/env python3
"""Runs conda-forge's PostgreSQL with pgvector on loopback until Ctrl-C, and prints the store's address."""

import argparse
import os
import pwd
import secrets
import signal
import socket
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

IS_ROOT = os.geteuid() == 0
CACHE = Path("/var/cache" if IS_ROOT else os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PROGRAMS = Path(os.environ.get("RECOUNT_POSTGRES_ENV") or CACHE / "recount/postgres") / "bin"
ROLE = "recount"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Server:
    """A cluster in `folder`, which is made if it is missing. Started by root, it runs as `nobody`."""

    def __init__(self, folder: Path, port: int, settings: Mapping[str, str] | None = None) -> None:
        self.folder, self.port = folder, port
        self.settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **(settings or {})}
        self.process: subprocess.Popen[bytes] | None = None
        self.as_owner: dict[str, Any] = {"cwd": "/"}
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if IS_ROOT:
            nobody = pwd.getpwnam("nobody")
            self.as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        if not (folder / "data").exists():
            self.create()
        self.password = self.passfile.read_text().strip().rsplit(":", 1)[1]

    @property
    def passfile(self) -> Path:
        return self.folder / "pgpass"

    def create(self) -> None:
        password, given = secrets.token_hex(16), self.folder / "password"
        self.passfile.touch(mode=0o600)
        self.passfile.write_text(f"127.0.0.1:*:*:{ROLE}:{password}\n")
        given.write_text(password)
        given.chmod(0o644)
        options = [
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
            f"--username={ROLE}",
        ]
        command = [PROGRAMS / "initdb", f"--pwfile={given}", self.folder / "data"]
        subprocess.run([*map(str, command), *options], check=True, stdout=subprocess.DEVNULL, **self.as_owner)
        given.unlink()

    def url(self, database: str) -> str:
        return f"postgresql://{ROLE}:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        options = [f"--{name}={value}" for name, value in self.settings.items()]
        command = [
            str(PROGRAMS / "postgres"),
            "-D",
            str(self.folder / "data"),
            "-p",
            str(self.port),
            *options,
        ]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.as_owner)
        deadline = time.monotonic() + 300  # It may have a crash to recover from.
        while True:
            try:
                self.sql("postgres", "SELECT 1")
                return
            except RuntimeError:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    last = (self.folder / "log").read_text().splitlines()[-5:]
                    raise SystemExit("\n".join(["PostgreSQL did not start:", *last])) from None
                time.sleep(0.05)

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """SIGINT ends all connections in good order, and SIGQUIT is a crash."""
        if self.process:
            self.process.send_signal(how)
            self.process.wait()

    def client(self, program: str, database: str, *options: str, script: str = "") -> str:
        address = f"postgresql://{ROLE}@127.0.0.1:{self.port}/{database}"
        done = subprocess.run(
            [str(PROGRAMS / program), *options, "--dbname", address],
            input=script,
            env=os.environ | {"PGPASSFILE": str(self.passfile), "PGOPTIONS": "--search_path=recount,public"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return done.stdout

    def sql(self, database: str, script: str) -> str:
        return self.client("psql", database, "-qAtX", "--set=ON_ERROR_STOP=1", script=script).strip()


def main() -> None:
    shared = Path("/var/lib" if IS_ROOT else os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=5433)
    parser.add_argument("--data", type=Path, default=shared / "recount-postgres")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = Server(arguments.data.resolve(), arguments.port, {"maintenance_work_mem": "512MB"})
    try:
        server.start()
        if not server.sql("postgres", "SELECT 1 FROM pg_database WHERE datname = 'recount'"):
            server.sql("postgres", "CREATE DATABASE recount")
        address = (
            f"postgresql://{ROLE}@127.0.0.1:{server.port}/recount?passfile={quote(str(server.passfile))}"
        )
        print(f"PostgreSQL keeps its data in {server.folder}, and runs until Ctrl-C. In another terminal:\n")
        print(f"export RECOUNT_STORE='{address}'", flush=True)
        if server.process:
            server.process.wait()
    except KeyboardInterrupt:
        pass
    finally:
        server.stop()


if __name__ == "__main__":
    main()
