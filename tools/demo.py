"""`make demo`: ingests the folder `IN` into a store under build/, and searches it for `Q`."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path("examples")
EXAMPLE_QUERY = "why did the glaze crawl?"
EXAMPLE_CLAIMS_QUERY = "where does Tomasz work?"
CHANGING = ("lives_in", "works_for")
SOME_FAILED = 3


def store_for(folder: Path) -> Path:
    """One for each folder, so that a demo shows nothing from an earlier one."""
    if folder == EXAMPLES:
        return Path("build/demo/examples")
    return Path("build/demo") / hashlib.sha256(bytes(folder.resolve())).hexdigest()[:8]


def show_and_run(command: list[str]) -> int:
    print(f"\n$ {shlex.join(command)}", flush=True)
    return subprocess.run(command).returncode


def first_title(recount: list[str]) -> str:
    with subprocess.Popen([*recount, "export", "documents"], stdout=subprocess.PIPE) as export:
        title = next(filter(None, (json.loads(line)["title"] for line in export.stdout or ())), "")
        export.terminate()
    return str(title)


def show_changed_fact(recount: list[str]) -> int:
    """Shows a fact that has ended beside its subject's others, and why. Without one, the first few."""
    facts = json.loads(subprocess.check_output([*recount, "facts", "--json", "-k", "10000"]))["facts"]
    ended = [fact for fact in facts if fact["holds"] == "past" and fact["object"]]
    if not ended:
        return show_and_run([*recount, "facts", "-k", "5"])
    fact = max(ended, key=lambda fact: (fact["predicate"] in CHANGING, bool(fact["valid_to"])))
    status = show_and_run([*recount, "facts", "-k", "8", f"--entity={fact['subject']['name']}"])
    return status or show_and_run([*recount, "why", "-k", "3", fact["id"]])


def main() -> int:
    folder = Path(os.environ.get("IN") or EXAMPLES).expanduser()
    store = store_for(folder)
    store.parent.mkdir(parents=True, exist_ok=True)
    recount = [os.path.relpath(os.environ["RECOUNT"]), "--store", str(store)]
    if (status := show_and_run([*recount, "ingest", str(folder)])) not in (0, SOME_FAILED):
        return status

    query = os.environ.get("Q") or (EXAMPLE_QUERY if folder == EXAMPLES else first_title(recount))
    if not query:
        print(f"\nNothing there could be read. To see why: {shlex.join(recount)} list materials")
        return 1
    if status := show_and_run([*recount, "search", "-k", "3", "--", query]):
        return status
    query = EXAMPLE_CLAIMS_QUERY if query == EXAMPLE_QUERY else query
    if status := show_and_run([*recount, "search", "--in", "claims", "-k", "3", "--", query]):
        return status
    if status := show_changed_fact(recount):
        return status
    if status := show_and_run([*recount, "skills"]):
        return status
    print(f"\nAsk your own question: {shlex.join(recount)} search 'your words'")
    print(f"Or open the app: run `{shlex.join(recount)} serve`, and go to http://127.0.0.1:7326/")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
