import pytest

from netcode.security.cookie import Cookies

HERE = ("192.0.2.2", 5)


@pytest.mark.parametrize("made", [0.0, 9.99, 10.0, 12345.6])
def test_a_cookie_lasts_between_ten_and_twenty_seconds(made):
    cookies = Cookies()
    cookie = cookies.make(HERE, 1, made)
    assert cookies.accepts(cookie, HERE, 1, made + 9.99)
    assert not cookies.accepts(cookie, HERE, 1, made + 20.01)


def test_a_cookie_is_for_one_address_attempt_and_server():
    cookies = Cookies()
    cookie = cookies.make(HERE, 1, 0.0)
    assert not cookies.accepts(cookie, ("192.0.2.3", 5), 1, 0.0)
    assert not cookies.accepts(cookie, ("192.0.2.2", 6), 1, 0.0)
    assert not cookies.accepts(cookie, HERE, 2, 0.0)
    assert not Cookies().accepts(cookie, HERE, 1, 0.0)
