"""deploy/nginx.conf in a real nginx, with loopback standing in for Docker's network."""

import contextlib
import getpass
import grp
import os
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from pathlib import Path

from tests.support.raw_client import LOOPBACK
from tests.support.redis import free_port

DEPLOY = Path(__file__).parents[2] / "deploy"

_SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextlib.contextmanager
def name_server(addresses):
    """Answers every question with these addresses, as Docker does for a shared alias."""

    class Answer(socketserver.BaseRequestHandler):
        def handle(self):
            query, udp = self.request
            counts = b"\0\1" + len(addresses).to_bytes(2) + bytes(4)
            # The question's own name, type A, class IN, no time to live, four bytes.
            records = [b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton(a) for a in addresses]
            reply = query[:2] + b"\x81\x80" + counts + query[12:] + b"".join(records)
            udp.sendto(reply, self.client_address)

    with socketserver.UDPServer((LOOPBACK, 0), Answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextlib.contextmanager
def nginx(folder, listen_file, node_addresses, node_port):
    """Yields its port. Only addresses and paths differ from the files in deploy/."""
    port = free_port()
    with name_server(node_addresses) as names:
        copy_changed(
            listen_file, folder / "listen.conf", {"listen 8021": f"listen {LOOPBACK}:{port}"}
        )
        changes = {
            "127.0.0.11": f"{LOOPBACK}:{names}",
            "nodes:8021": f"nodes:{node_port}",
            "/var/run/": f"{folder}/",
            "http {": f"http {{ {scratch_paths(folder)}",
        }
        copy_changed("nginx.conf", folder / "nginx.conf", changes)
        with run_nginx(folder):
            yield port


@contextlib.contextmanager
def run_nginx(folder):
    program = shutil.which("nginx", path=f"{sys.prefix}/nginx/sbin:{os.environ['PATH']}:/usr/sbin")
    assert program, "The tests need nginx on the PATH"
    # As root, conda-forge's build would look for a group that Debian lacks.
    user = f"user {getpass.getuser()} {grp.getgrgid(os.getgid()).gr_name};"
    command = [program, "-e", "stderr", "-c", folder / "nginx.conf", "-g", f"daemon off; {user}"]
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.terminate()


def scratch_paths(folder):
    return "".join(f"{kind}_temp_path {folder}/{kind};" for kind in _SCRATCH)


def copy_changed(name, target, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    target.write_text(text)
