import subprocess
import sys


def test_importing_kbuild_gives_its_parts_and_prints_no_warning():
    code = "import kbuild; kbuild.merging.merge; kbuild.merging.log.warning('x')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
