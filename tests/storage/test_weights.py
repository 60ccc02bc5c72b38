import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ism_desktop.core.errors import Cancelled, Refusal
from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.core.progress import silent
from ism_desktop.storage import compiled
from ism_desktop.storage.weights import find_weights
from tests.support import python

WEIGHTS = RESNET50.weights
FETCH = """
from ism_desktop.core.networks.spec import RESNET50
from ism_desktop.storage.weights import find_weights
find_weights(RESNET50, lambda _, done, total: print(done, total))
"""


@pytest.fixture
def hub(tmp_path):
    """A model hub on loopback. `body` is what it serves, or None for 404."""

    class Hub(BaseHTTPRequestHandler):
        body = None

        def do_HEAD(self):
            found = Hub.body is not None and f"/{WEIGHTS.repository}/resolve/{WEIGHTS.revision}/" in self.path
            self.send_response(200 if found else 404)
            for name, value in (("ETag", WEIGHTS.sha256), ("X-Repo-Commit", WEIGHTS.revision)):
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(Hub.body) if found else 0))
            self.end_headers()
            return found

        def do_GET(self):
            if self.do_HEAD():
                self.wfile.write(Hub.body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        Hub.variables = {"HF_ENDPOINT": address, "NO_PROXY": "127.0.0.1", "HF_HUB_OFFLINE": None}
        Hub.variables |= {"ISM_DESKTOP_CACHE": tmp_path, "HF_HOME": tmp_path / "hf", "ISM_DESKTOP_WEIGHTS": None}
        yield Hub
        server.shutdown()


def test_damaged_cached_weights_are_fetched_again_with_progress_and_then_cached(hub, tmp_path):
    hub.body = find_weights(RESNET50, silent).read_bytes()
    (tmp_path / WEIGHTS.file).write_bytes(b"damaged")
    steps = python("-c", FETCH, **hub.variables).stdout.splitlines()
    assert (steps[0], steps[-1], len(steps) > 3) == ("0 102", "102 102", True)
    hub.body = None
    again = python("-c", FETCH, **hub.variables)
    assert (again.returncode, again.stdout) == (0, "")


@pytest.mark.parametrize(("body", "cause"), [(None, "weights are missing"), (b"other weights", "fail their checksum")])
def test_weights_that_cannot_be_had_are_a_clear_stop(hub, recipe, parts, body, cause):
    hub.body = body
    result = python("main.py", "inspect", recipe, parts.new_good, **hub.variables)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_named_file_is_used_only_when_it_is_whole(tmp_path, monkeypatch):
    named = shutil.copy(find_weights(RESNET50, silent), tmp_path / "mine.safetensors")
    monkeypatch.setenv("ISM_DESKTOP_WEIGHTS", str(named))
    assert find_weights(RESNET50, silent) == named
    with named.open("r+b") as file:
        file.seek(50_000_000)
        file.write(b"\1\2\3\4")
    with pytest.raises(Refusal, match="is damaged"):
        find_weights(RESNET50, silent)
    named.unlink()
    with pytest.raises(Refusal, match="does not exist"):
        find_weights(RESNET50, silent)


def test_a_damaged_compiled_network_is_built_again_and_that_can_be_cancelled(tmp_path, monkeypatch):
    def cancel_soon(*_, calls=iter(range(3))):  # noqa: B008
        if next(calls, None) is None:
            raise Cancelled

    source = find_weights(RESNET50, silent)
    whole = compiled.compiled_network(RESNET50, source, "float32", silent)
    copy = shutil.copytree(whole, tmp_path / whole.name)
    monkeypatch.setenv("ISM_DESKTOP_CACHE", str(tmp_path))
    (copy / "features.bin").write_bytes(bytes((copy / "features.bin").stat().st_size))
    with pytest.raises(Cancelled):
        compiled.compiled_network(RESNET50, source, "float32", cancel_soon)
    rebuilt = compiled.compiled_network(RESNET50, source, "float32", silent)
    assert (rebuilt / "features.bin").read_bytes() == (whole / "features.bin").read_bytes()
