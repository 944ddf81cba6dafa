"""What the server refuses."""

import http.client
import socket
from urllib.parse import urlsplit

import pytest

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def get(address, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", address.port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_it_answers_only_its_own_page(start):
    address, second = (urlsplit(start().address) for _ in range(2))
    home, talk = address.path, f"{address.path}socket"
    assert address.hostname == "127.0.0.1" and len(home) > 30 and home != second.path
    page = get(address, home)
    assert page.status == 200 and page.headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert get(address, talk, Origin=f"http://{address.netloc}", **UPGRADE).status == 101

    for path in ("/", "/book.html", "/socket", second.path, home[:-2] + "/", "/%C3%A9/"):
        assert get(address, path, **UPGRADE).status == 403
    for host in ("example.invalid", f"example.invalid:{address.port}", "127.0.0.1"):
        assert get(address, home, Host=host).status == 403
    for origin in ("http://example.invalid", "null", f"http://{second.netloc}"):
        assert get(address, talk, Origin=origin, **UPGRADE).status == 403
    for name in ("../server.py", "..%2Fserver.py", "quotes.csv", "corrections.db", "/etc/passwd"):
        assert get(address, home + name).status == 404
    with pytest.raises(OSError):  # a server on every interface would answer here too
        socket.create_connection(("127.0.0.2", address.port), 2)


def test_a_port_in_use_is_an_error(jobs, voices):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, told = voices("review", jobs.path, "--out", jobs.out, "--port", port)
    assert code == 2 and f"port {port} is not free" in told
