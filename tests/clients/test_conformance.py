"""The protocol's own suite, as far as it fits a server that has only tools."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SUITE = Path(sys.prefix) / "node_modules/.bin/conformance"
HANDSHAKE, STATELESS = "2025-11-25", "2026-07-28"

# These checks call tools of the suite's sample server, or list prompts and resources.
CANNOT_APPLY = {
    "sep-2575-server-rejects-undeclared-capability",
    "sep-2575-missing-capability-http-400",
    "sep-2575-http-server-no-independent-requests-on-stream",
    "sep-2575-server-no-log-without-loglevel",
    "sep-2549-prompts-list-caching-hints",
    "sep-2549-resources-list-caching-hints",
    "sep-2549-resources-templates-list-caching-hints",
}


@pytest.mark.parametrize(
    ("scenario", "revision"),
    [
        ("server-initialize", "2025-06-18"),
        ("server-initialize", HANDSHAKE),
        ("ping", HANDSHAKE),
        ("tools-list", HANDSHAKE),
        ("dns-rebinding-protection", HANDSHAKE),
        ("server-stateless", STATELESS),
        ("tools-list", STATELESS),
        ("caching", STATELESS),
        ("http-header-validation", STATELESS),
        ("dns-rebinding-protection", STATELESS),
    ],
)
def test_scenario(server, tmp_path, scenario, revision):
    options = ["--url", f"{server.url}/mcp", "--scenario", scenario, "--spec-version", revision]
    subprocess.run([SUITE, "server", *options, "--output-dir", tmp_path / "results"], timeout=120)
    (report,) = (tmp_path / "results").glob("*/checks.json")
    checks = [check for check in json.loads(report.read_text()) if check["id"] not in CANNOT_APPLY]
    assert [check for check in checks if check["status"] in ("FAILURE", "WARNING")] == []
    assert any(check["status"] == "SUCCESS" for check in checks)
