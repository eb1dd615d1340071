"""Who may ask for what. A phone is a client in this process that gives another address."""

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from facedown_host.common.errors import UserError
from facedown_host.studio import students, teacher
from facedown_host.studio.serve import teachers_app
from facedown_host.studio.web import make_app
from support.commands import facedown

HERE, PHONE = "127.0.0.1", "192.0.2.7"


def client(app, address=HERE, host="127.0.0.1:8642"):
    return TestClient(app, f"http://{host}", client=(address, 50000))


def teachers_requests(room, prefix=None):
    for route in teacher.ROUTES:
        for method in sorted(getattr(route, "methods", ()))[:1]:
            yield method, (prefix or room.links.teacher) + route.path[1:].replace("{page}", "games")


def test_the_teacher_is_let_in(room):
    for host in ("127.0.0.1:8642", "localhost:8642"):
        answer = client(teachers_app(room), host=host).get(room.links.teacher)
        assert answer.status_code == 200
        assert "default-src 'self'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        (PHONE, {}),
        (PHONE, {"x-forwarded-for": HERE}),
        (HERE, {"host": "example.test:8642"}),
        (HERE, {"host": "127.0.0.1.example.test"}),
        (HERE, {"host": "["}),
        (HERE, {"origin": "http://example.test"}),
        (HERE, {"origin": "http://127.0.0.1:9000"}),
        (HERE, {"origin": "null"}),
    ],
)
def test_even_with_the_secret_nobody_else_is(room, address, headers):
    asker = client(teachers_app(room), address)
    for method, path in teachers_requests(room):
        assert asker.request(method, path, headers=headers, json={}).status_code == 403, path


def test_no_other_token_opens_the_teachers_pages(room):
    asker = client(teachers_app(room))
    for token in (room.links.seat("1A")[3:], room.links.teacher[9:-2], "é"):
        for method, path in teachers_requests(room, f"/teacher/{token}/"):
            assert asker.request(method, path, json={}).status_code == 403


def test_the_network_is_not_served_the_teachers_pages_at_all(room):
    assert client(make_app(room, students.ROUTES)).get(room.links.teacher).status_code == 404


def test_a_phone_reaches_its_seat_and_no_seat_by_guessing(room):
    phone = client(make_app(room, students.ROUTES), PHONE, "192.0.2.1:8642")
    assert "You are B" in phone.get(room.links.seat("2B")).text
    assert "You are B" in phone.get("/s/" + room.links.seat("2B")[3:].upper()).text
    for link in ("/s/2B", room.links.seat("3A"), room.links.seat("2B")[:-1], "/t/team-1"):
        assert phone.get(link).status_code == 404


def test_another_site_cannot_open_a_seats_socket(room):
    path = f"{room.links.seat('1A')}/socket?phone=12345678&take=true"
    phone = client(make_app(room, students.ROUTES), PHONE)
    with (
        pytest.raises(WebSocketDisconnect),
        phone.websocket_connect(path, headers={"origin": "http://example.test"}),
    ):
        pass
    assert room.links.is_free("1A")


def test_a_phone_that_asks_too_often_is_refused_and_others_are_not(room, monkeypatch):
    monkeypatch.setattr("facedown_host.studio.guard._REQUESTS_A_SECOND", 0)
    app = make_app(room, students.ROUTES)
    with client(app, PHONE) as flooder:
        codes = [flooder.get("/").status_code for _ in range(310)]
    assert codes == [200] * 300 + [429] * 10
    assert client(app, "192.0.2.8").get("/").status_code == 200


def test_a_request_that_is_too_large_or_malformed_is_refused(room):
    asker, path = client(teachers_app(room)), room.links.teacher + "tables"
    assert asker.post(path, content=b" " * 300_000).status_code == 413
    for body in (b"{", b"[]", b'{"count": 41}', b'{"count": null}', b"\xff"):
        assert asker.post(path, content=body).status_code == 400
    assert len(list(room.tables)) == 2


def test_listening_beyond_loopback_needs_phones(folder):
    with pytest.raises(UserError, match="add --phones"):
        facedown("studio", folder, "--listen", "192.0.2.1:8642", "--no-open")
    with pytest.raises(UserError, match="a host and a port"):
        facedown("studio", folder, "--listen", "8642", "--no-open")
    assert not list(folder.iterdir())
