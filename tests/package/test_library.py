"""Another CMake project uses the library."""

import re
import subprocess

from conftest import ENVIRONMENT, PROJECT
from pdf_files import pdf, text


def cmake(*args):
    done = subprocess.run([ENVIRONMENT / "bin/cmake", *args], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def configure(build, *options):
    compiler = f"-DCMAKE_CXX_COMPILER={ENVIRONMENT}/bin/g++"
    cmake("-S", PROJECT / "tests/package/outside", "-B", build, "-G", "Ninja", compiler, *options)


def test_find_package_gives_a_library_that_reads_pdfs(user, prefix, scratch):
    configure(scratch / "outside", f"-DCMAKE_PREFIX_PATH={prefix}")
    cmake("--build", scratch / "outside")
    user.write("in/boiler.pdf", pdf(text(72, 72, "The boiler is serviced every October.")))
    found = user.run(scratch / "outside/find_in", "store", "in", "boiler", text=True)
    assert "boiler.pdf: The boiler is serviced every October." in found


def test_the_library_exports_the_public_api_alone(prefix):
    [nm] = ENVIRONMENT.glob("bin/*-conda-linux-gnu-nm")
    [library] = prefix.glob("lib/recount/librecount.so.*")
    symbols = subprocess.check_output([nm, "-DCUj", library], text=True)
    names = {re.split(r"[\[(]", symbol)[0] for symbol in symbols.splitlines()}
    members = ("Recount", "~Recount", "operator=", "open", "call", "ingest", "search")
    assert names == {"recount::version", *(f"recount::Recount::{member}" for member in members)}


def test_add_subdirectory_gives_the_headers_and_links_the_layers(tmp_path):
    """Compiling the layers again would take minutes, so the rest of the build is only planned."""
    configure(tmp_path, f"-DRECOUNT_SOURCES={PROJECT}", f"-DCMAKE_PREFIX_PATH={ENVIRONMENT}")
    ninja = [ENVIRONMENT / "bin/ninja", "-C", tmp_path, "-t", "commands", "find_in"]
    plan = subprocess.check_output(ninja, text=True).splitlines()
    [compile_own] = (command for command in plan if command.endswith("find_in.cpp"))
    subprocess.run(compile_own, shell=True, cwd=tmp_path, check=True)
    assert "librecount_api.a" in plan[-1]
