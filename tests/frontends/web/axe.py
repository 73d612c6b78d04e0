"""axe-core, from its makers' npm package. It is fetched once, into a folder that git ignores."""

import base64
import hashlib
import io
import os
import tarfile
from functools import cache
from pathlib import Path
from urllib.request import urlopen

VERSION = "4.14.1"
SHA512 = "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
CACHED = Path(__file__).parents[3] / ".tools" / f"axe-core-{VERSION}.tgz"

_RUN = """async () => {
  const found = await axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } });
  const violations = found.violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]);
  return { passes: found.passes.length, violations };
}"""


def _is_sound(package):
    return base64.b64encode(hashlib.sha512(package).digest()).decode() == SHA512


@cache
def _source():
    package = CACHED.read_bytes() if CACHED.is_file() else b""
    if not _is_sound(package):
        with urlopen(f"https://registry.npmjs.org/axe-core/-/{CACHED.name}", timeout=120) as download:
            package = download.read()
        assert _is_sound(package), "axe-core's checksum is wrong"
        CACHED.parent.mkdir(exist_ok=True)
        partial = CACHED.with_suffix(f".{os.getpid()}")
        partial.write_bytes(package)
        partial.replace(CACHED)
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def violations(page):
    # Evaluated from outside, so that the page keeps its own security policy.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source() + ";0")
    found = page.evaluate(_RUN)
    assert found["passes"] > 10
    return found["violations"]
