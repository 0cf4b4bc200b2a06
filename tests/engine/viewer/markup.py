"""Read a page as a browser would, with a parser that shares nothing with the templates."""

import http.client
from urllib.parse import urlsplit

from bs4 import BeautifulSoup


def fetch(url, path, headers=None):
    """The path goes as it is written, dots and all."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    try:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response, response.read()
    finally:
        connection.close()


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def page(url, path, status=200):
    response, body = fetch(url, path)
    assert response.status == status, body
    return parsed(body)


def words(element):
    return " ".join(element.get_text(" ").split())


def texts(element, selector):
    return [words(found) for found in element.select(selector)]
