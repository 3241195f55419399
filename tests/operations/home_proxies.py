"""deploy/nginx-site.conf and deploy/Caddyfile in the real programs, on loopback, with TLS."""

import contextlib
import os
import shutil
import subprocess

from tests.operations.nginx import copy_changed, run_nginx, scratch_paths
from tests.support.raw_client import LOOPBACK
from tests.support.redis import free_port

# It must ask nobody for a certificate, and open no port but the site's.
_CADDY_OFFLINE = "{\nadmin off\nauto_https off\nocsp_stapling off\nservers {\nprotocols h1 h2\n}\n}"


@contextlib.contextmanager
def nginx_site(folder, certificate, port, node_port, *, has_whole_name=False):
    changes = {
        "listen 80;": f"listen {LOOPBACK}:{free_port()};",
        "listen 443": f"listen {LOOPBACK}:{port}",
        "/etc/letsencrypt/live/example.org/fullchain.pem": str(certificate.file),
        "/etc/letsencrypt/live/example.org/privkey.pem": str(certificate.key_file),
        ":8021": f":{node_port}",
    }
    if has_whole_name:
        changes["location /club/"] = "location /"
    copy_changed("nginx-site.conf", folder / "site.conf", changes)
    (folder / "nginx.conf").write_text(
        f"pid {folder}/nginx.pid; events {{}} "
        f"http {{ {scratch_paths(folder)} access_log off; include site.conf; }}"
    )
    with run_nginx(folder):
        yield


@contextlib.contextmanager
def caddy_site(folder, certificate, port, node_port, *, has_whole_name=False):
    program = shutil.which("caddy")
    assert program, "The tests need caddy on the PATH"
    site = f"https://:{port} {{\nbind {LOOPBACK}\ntls {certificate.file} {certificate.key_file}"
    changes = {"\nexample.org {": f"\n{_CADDY_OFFLINE}\n{site}", ":8021": f":{node_port}"}
    if has_whole_name:
        changes |= {"path /club /club/*": "", "# not path": "not path"}
    copy_changed("Caddyfile", folder / "Caddyfile", changes)
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with subprocess.Popen([program, "run"], cwd=folder, env=os.environ | homes) as process:
        try:
            yield
        finally:
            process.kill()
