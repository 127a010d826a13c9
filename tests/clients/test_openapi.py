"""The server keeps to its own description."""

import subprocess
import sys
from pathlib import Path

import jsonschema_rs

# A schema cannot say which texts are dates, filters or IDs, so a valid request may still be refused.
NOT_PROMISED = "positive_data_acceptance"
# The HTTP library answers a method that it does not know, such as QUERY, with 400 and not 405.
SETTINGS = """
[phases.coverage]
unexpected-methods = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"]
"""


def test_generated_requests_get_the_described_answers(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    command = [Path(sys.executable).parent / "schemathesis", "run", f"{server.url}/openapi.json"]
    options = [
        "--checks=all",
        f"--exclude-checks={NOT_PROMISED}",
        "--max-examples=25",
        "--seed=1",
        "--no-color",
    ]
    done = subprocess.run(command + options, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-9000:] + done.stderr


def test_answers_with_rows_in_them_have_the_described_shapes(server):
    """Generated requests seldom find anything."""
    api = server.ask("GET", "/openapi.json").json

    def checked(operation, rows, **arguments):
        answer = server.call(operation, **arguments)
        described = api["paths"][f"/v1/{operation}"]["post"]["responses"]["200"]["content"][
            "application/json"
        ]
        assert rows in described["schema"]["properties"]
        jsonschema_rs.validate(described["schema"] | {"components": api["components"]}, answer)
        assert answer[rows]
        return answer[rows]

    checked("remember", "id", text="Mara Voss works at Acme Robotics. Maria Voss works at Acme.")
    for corpus in ("passages", "claims"):
        hit = checked("search", "results", query="glaze Voss", k=100, **{"in": corpus})[0]
        checked("show", "text", id=hit["id"])
    checked("show", "paging", id=hit["document"], page=1)
    for rows in ("facts", "claims", "passages"):
        checked("context", rows, query="Mara Voss")
    checked("why", "evidence", id=checked("facts", "facts")[0]["id"])
    checked("changes", "changes")
    checked("graph", "edges", name="Mara Voss")
    checked("graph", "paths", name="Mara Voss", to="Acme Robotics")
    checked("remember", "id", text="I wrote a compiler in Rust last year.")
    checked("skills", "skills", all=True)
    checked("entities", "entities")
    checked("facets", "facets", field="file_type")
    for kind in ("documents", "materials"):
        checked("list", kind, kind=kind)
    checked("review", "decided", answer="reject", items=[checked("review", "merges")[0]["id"]])
    checked("merge", "merged", **{"from": "Maria Voss", "into": "Mara Voss"})
    checked("unmerge", "parted_from", name="Maria Voss")
    checked("withdraw", "documents", documents=[hit["document"]])
