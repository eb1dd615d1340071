"""Who may ask for what. A phone is a client in this process that gives another address."""

import pytest
from starlette.testclient import TestClient

from facedown_host.common.errors import UserError
from facedown_host.studio import teacher
from facedown_host.studio.serve import students_app, teachers_app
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
    for token in (room.links.code, room.links.teacher[9:-2], "é"):
        for method, path in teachers_requests(room, f"/teacher/{token}/"):
            assert asker.request(method, path, json={}).status_code == 403


def test_the_network_is_not_served_the_teachers_pages_at_all(room):
    assert client(students_app(room)).get(room.links.teacher).status_code == 404


def test_a_phone_reaches_its_desk_and_no_desk_or_team_by_guessing(room):
    room.links.saved.tables = 2
    phone, desk = client(students_app(room), PHONE, "192.0.2.1:8642"), room.links.chairs["2B"]
    for link in (desk, "/s/" + desk[3:].upper()):
        assert phone.get(link).status_code == 200
    for link in ("/s/2B", desk[:-1], "/t/team-1", "/trial/1"):
        assert phone.get(link).status_code == 404


def test_another_site_cannot_act_through_a_phone(room):
    phone, origin = client(students_app(room), PHONE), {"origin": "http://example.test"}
    answer = phone.post("/phone/join", json={"code": room.links.code}, headers=origin)
    assert (answer.status_code, room.course.enrolled) == (403, [])


def test_a_phone_that_asks_too_often_is_refused_and_others_are_not(room, monkeypatch):
    monkeypatch.setattr("facedown_host.studio.guard._REQUESTS_A_SECOND", 0)
    app = students_app(room)
    with client(app, PHONE) as flooder:
        codes = [flooder.get("/").status_code for _ in range(310)]
    assert codes == [200] * 300 + [429] * 10
    assert client(app, "192.0.2.8").get("/").status_code == 200


def test_a_request_that_is_too_large_or_malformed_is_refused(room):
    asker = client(students_app(room), PHONE)
    assert asker.post("/phone/join", content=b" " * 300_000).status_code == 413
    for body in (b"{", b"[]", b'{"code": 41}', b'{"code": null}', b'{"code": "\\ud800"}', b"\xff"):
        assert asker.post("/phone/join", content=body).status_code == 400
    assert not room.course.enrolled


def test_styles_and_scripts_have_their_types_whatever_the_registry_says(room, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _: ("text/plain", None))
    phone = client(students_app(room), PHONE)
    for name, kind in (("page.css", "text/css"), ("main.js", "text/javascript")):
        assert phone.get(f"/static/phone/{name}").headers["content-type"].startswith(kind)


def test_listening_beyond_loopback_needs_phones(folder):
    with pytest.raises(UserError, match="add --phones"):
        facedown("studio", folder, "--listen", "192.0.2.1:8642", "--no-open")
    with pytest.raises(UserError, match="a host and a port"):
        facedown("studio", folder, "--listen", "8642", "--no-open")
    assert not list(folder.iterdir())
