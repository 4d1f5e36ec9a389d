import shutil
import subprocess

import pytest


def self_signed(folder):
    """Make a certificate for 127.0.0.1 that nothing trusts. Returns its file and its key's."""
    if not shutil.which("openssl"):
        pytest.skip("it needs the openssl program")
    certificate, key = f"{folder}/server.crt", f"{folder}/server.key"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return certificate, key
