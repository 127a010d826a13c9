"""What only a store on a server has: its address, its connections, and copies to and from it."""

import json
import os
import random
import signal
import subprocess
from contextlib import closing

import pytest
from conftest import PROGRAM, PROJECT, Recount
from postgres import ROLE, free_port

pytestmark = pytest.mark.in_postgres

KINDS = ["documents", "passages", "claims", "entities", "facts", "skills"]
SECRET = "Xq7secret"


def run(*args, **options):
    return subprocess.run([PROGRAM, *args], capture_output=True, encoding="utf-8", **options)


class TestAddress:
    def test_no_output_has_the_password(self, recount, write, databases, serve):
        outputs = [recount.run("ingest", write({"a.md": "Kilns are hot."}), "--json")]
        outputs += [recount.run(*command, status=None) for command in (["status"], ["doctor"], ["file"])]
        outputs += [recount.run("copy", "--to", recount.address, status=2)]
        outputs += [recount.run(command, recount.address, status=None) for command in ("status", "ingest")]
        text = "".join(done.stdout + done.stderr for done in outputs)
        assert databases.server.password not in text + json.dumps(serve().call("status"))
        assert f"postgresql://{ROLE}@127.0.0.1:{databases.server.port}/store" in text

    @pytest.mark.parametrize(
        "address",
        [
            f"postgresql://ada:{SECRET}@127.0.0.1:PORT/postgres",
            f"postgres://127.0.0.1:PORT/postgres?user=ada&password={SECRET}",
            f"postgresql://ada:a@{SECRET}@127.0.0.1:PORT/postgres",
            f"postgresql://ada:a/{SECRET}@127.0.0.1:PORT/postgres",
            f"postgresql://ada:%zz{SECRET}@127.0.0.1:PORT/postgres",
            f"postgresql://ada:{SECRET}@127.0.0.1:PORT/postgres?no_such=1",
            f"postgresql:/ada:{SECRET}@127.0.0.1:PORT/postgres",
            f"mysql://ada:{SECRET}@127.0.0.1:PORT/postgres",
            f"host=127.0.0.1 port=PORT password={SECRET}",
            f"Host=127.0.0.1;Port=PORT;Password = {SECRET}",
            f"ada:{SECRET}@127.0.0.1:PORT/postgres",
            f"postgresql://127.0.0.1:PORT?user=ada&password={SECRET}@127.0.0.1:PORT",
        ],
    )
    def test_nor_has_the_complaint_about_a_wrong_one(self, databases, tmp_path, address):
        done = run(
            "--store", address.replace("PORT", str(databases.server.port)), "remember", "Hi.", cwd=tmp_path
        )
        assert done.returncode in {1, 2}
        assert SECRET not in done.stdout + done.stderr
        assert list(tmp_path.iterdir()) == []

    def test_libpqs_own_settings_apply(self, recount, databases):
        recount.run("remember", "Kilns are hot.")
        server = databases.server
        env = os.environ | {"PGHOST": "127.0.0.1", "PGPORT": str(server.port), "PGUSER": ROLE}
        env |= {
            "PGPASSWORD": server.password,
            "RECOUNT_STORE": f"postgresql:///{databases.name(recount.store)}",
        }
        assert json.loads(run("status", "--json", env=env).stdout)["documents"] == 1
        assert "SSL was required" in run("status", env=env | {"PGSSLMODE": "require"}).stderr

    def test_tls_is_verified(self, recount, databases, tmp_path):
        server, (certificate, key) = (
            databases.server,
            (databases.server.folder / name for name in ("crt", "key")),
        )
        subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
        subprocess.run(
            [*request, "-out", certificate, "-keyout", key],
            check=True,
            capture_output=True,
            **server.as_owner,
        )
        other = tmp_path / "other"
        subprocess.run(
            [*request, "-out", other, "-keyout", tmp_path / "key"], check=True, capture_output=True
        )
        plain, address = (
            server.settings,
            f"{recount.address}?sslmode=verify-full&sslrootcert=",
        )
        try:
            server.settings = plain | {"ssl": "on", "ssl_cert_file": certificate, "ssl_key_file": key}
            server.stop()
            server.start()
            assert run("--store", f"{address}{certificate}", "status").returncode == 0
            assert "certificate verify failed" in run("--store", f"{address}{other}", "status").stderr
        finally:
            server.settings = plain
            server.stop()
            server.start()

    def test_a_missing_database_is_named(self, databases):
        done = run("--store", databases.server.url("nowhere"), "status")
        assert done.returncode == 1
        assert 'database "nowhere" does not exist' in done.stderr

    def test_an_ordinary_role_needs_only_the_extension(self, recount, databases):
        name = databases.name(recount.store)
        recount.sql(f"CREATE ROLE {name} LOGIN PASSWORD 'p'; GRANT CREATE ON DATABASE {name} TO {name}")
        remember = ["--store", f"postgresql://{name}:p@127.0.0.1:{databases.server.port}/{name}"]
        remember += ["--set", "embedding.provider=none", "remember", "Kilns are hot."]
        assert "CREATE EXTENSION vector" in run(*remember).stderr
        recount.sql("CREATE EXTENSION vector SCHEMA public")
        assert run(*remember).returncode == 0


def test_first_runs_at_once_migrate_in_turn(recount):
    runs = [recount.start("remember", f"Kiln {number} is hot.") for number in range(6)]
    assert [(one.communicate()[1], one.returncode) for one in runs] == [("", 0)] * 6
    assert len(recount.rows("documents")) == 6


def test_an_old_pgvector_is_named_until_it_is_updated(recount):
    recount.sql("CREATE EXTENSION vector SCHEMA public")
    recount.sql("UPDATE pg_extension SET extversion = '0.6.2' WHERE extname = 'vector'")
    complaint = recount.run("remember", "Kilns are hot.", status=1).stderr
    assert "pgvector 0.8 or later, and the database has 0.6.2" in complaint
    recount.sql("UPDATE pg_extension SET extversion = '0.10.0' WHERE extname = 'vector'")
    recount.run("remember", "Kilns are hot.")


def test_a_store_of_a_newer_release_is_refused(recount):
    recount.run("remember", "Kilns are hot.")
    recount.sql("UPDATE format SET number = 99")
    assert "newer release" in recount.run("status", status=1).stderr


def test_any_bytes_and_long_values_are_kept(recount, write):
    long = "".join(random.Random(1).choices("abcdefghijklmnopqrstuvwxyz", k=6000))
    turn = {"speaker": long, "time": "2022-01-23T12:00:00Z", "text": f"A kiln \U0010ff41 \x00 {long}."}
    folder = write({"a.md": f"---\nabstract: {long}\n---\nA glaze.\n", "b.jsonl": json.dumps(turn) + "\n"})
    (folder / os.fsdecode(b"caf\xe9.md")).write_text("A teapot.")
    local = Recount(folder.with_name("local"), in_folder=True)
    for store in (recount, local):
        store.ingest(folder)
        assert store.ingest(folder)["documents"]["unchanged"] == 3
        assert store.found("glaze", "--where", f"abstract={long}") == ["a.md"]
    assert recount.rows("passages") == local.rows("passages")


def test_a_server_answers_again_after_a_restart(recount, databases, serve):
    recount.run("remember", "Kilns are hot.")
    server = serve("--allow-write")
    for text in ("Glaze runs.", "Clay dries."):
        assert server.post("remember", text=text).status == 200
        databases.server.stop(signal.SIGQUIT)
        databases.server.start()
    assert server.call("status")["documents"] == 3


def test_make_postgres_prints_an_address_that_works(databases):
    port, folder = str(free_port()), databases.server.folder / "first-try"
    command = [PROJECT / "tools/postgres.py", "--port", port, "--data", folder]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as script,
        closing(script.stdout),
    ):
        try:
            address = next(line for line in script.stdout if "RECOUNT_STORE" in line).split("'")[1]
            done = run("--store", address, "--set", "embedding.provider=none", "remember", "Kilns are hot.")
            assert (done.returncode, done.stderr) == (0, "")
            assert (folder / "data/postmaster.pid").stat().st_uid != 0
        finally:
            script.terminate()
    assert not (folder / "data/postmaster.pid").exists()


class TestCopy:
    @pytest.fixture
    def stores(self, recount, service, model, write, tmp_path):
        """A folder that has some of everything, a database, and another folder."""
        first, last = (Recount(tmp_path / name, in_folder=True) for name in ("first", "last"))
        for store in (first, last):
            store.settings, store.env = recount.settings, recount.env
        noise = random.Random(1).randbytes(400_000)
        folder = write(
            {"noise.xyz": noise, "a.md": "I wrote a parser in Zorblang.", "b.md": "Ada Lee joined Acme."}
        )
        first.put_file("skills.txt", "[Languages]\nZorblang\n")
        first.ingest(folder, PROJECT / "examples", "--role", "owner", status=None)
        first.run("forget", folder / "b.md", "--yes")
        return first, recount, last

    @staticmethod
    def all_of(store):
        found = [
            [result["id"] for result in store.search("kiln parser", "--by", by)][:3]
            for by in ("keyword", "meaning")
        ]
        listed = [store.listed(kind) for kind in ("materials", "work")]
        return [
            *map(store.rows, KINDS),
            found,
            listed,
            store.json("file"),
            store.json("status")["model_calls"],
        ]

    def test_there_and_back_loses_nothing_and_asks_no_model(self, stores, service, model):
        first, server, last = stores
        asked = len(service.requests), len(model.requests)
        first.run("copy", "--to", server.address)
        server.run("copy", "--to", last.address)
        for copy in (server, last):
            copy.run("work")
        assert (len(service.requests), len(model.requests)) == asked
        assert self.all_of(server) == self.all_of(last) == self.all_of(first)
        for copy in (server, last):
            assert copy.json("check")["problems"] == []
            assert copy.outcomes(first.store.with_name("in"))["a.md"]["status"] == "unchanged"
            assert (
                copy.found("Ada Lee joined Acme", "--where", f"source={first.store.with_name('in')}/b") == []
            )
            copy.run("remember", "Ben Osei joined Globex.")
            assert copy.search("Globex", "--by", "meaning")[0]["text"] == "Ben Osei joined Globex."

    def test_it_adds_to_no_store_that_has_documents(self, stores):
        first, server, _ = stores
        server.run("remember", "Kilns are hot.")
        assert "is not empty" in first.run("copy", "--to", server.address, status=2).stderr
        assert len(server.rows("documents")) == 1

    def test_one_that_fails_leaves_the_new_store_empty(self, stores):
        first, server, _ = stores
        server.run("file", "skills.txt", "--from", first.store / "skills.txt")
        server.sql("ALTER TABLE versions ADD CONSTRAINT fault CHECK (size < 0)")
        first.run("copy", "--to", server.address, status=1)
        assert server.rows("documents") == []
        server.sql("ALTER TABLE versions DROP CONSTRAINT fault")
        assert first.json("copy", "--to", server.address)["documents"] == len(first.rows("documents"))
