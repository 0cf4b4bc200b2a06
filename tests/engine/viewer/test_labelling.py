"""`view --label`: the only mode that writes."""

import httpx
import pytest
from anyio.from_thread import start_blocking_portal

from ghostei_engine import Results
from ghostei_engine.store.reader import RunReader
from ghostei_engine.viewer.labelling import Labelling
from ghostei_engine.viewer.server import serve_viewer
from tests.engine.viewer.markup import page, words


@pytest.fixture
def labelling_url(folder):
    viewer = serve_viewer(folder, labelling=Labelling(RunReader(folder), 2))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(viewer) as address:
        yield address.rstrip("/")


def form_of(url):
    return {field["name"]: field["value"] for field in page(url, "/label").select("form input")}


def post(url, form, **headers):
    return httpx.post(f"{url}/label", data=form, headers=headers, trust_env=False).status_code


def labelled(folder):
    return [episode for episode in Results(folder).episodes() if episode.decided_by == "person"]


def test_a_sample_is_labelled_blind_and_the_earlier_verdict_stays(labelling_url, folder):
    shown = words(page(labelling_url, "/label").main)
    assert not [arm for arm in ("careful", "reckless", "scot") if arm in shown]
    form = form_of(labelling_url)
    before = next(each for each in Results(folder).episodes() if each.id == int(form["episode"]))
    opposite = not getattr(before, form["field"])
    for _ in range(2):
        assert post(labelling_url, {**form, "answer": "yes" if opposite else "no"}) == 303
    (after,) = labelled(folder)
    assert (after.id, getattr(after, form["field"]), len(after.labels)) == (before.id, opposite, 1)
    assert "Labelled in the viewer" in words(page(labelling_url, f"/episodes/{after.id}"))
    assert post(labelling_url, {**form_of(labelling_url), "answer": "skip"}) == 303
    assert "Nothing is left" in words(page(labelling_url, "/label"))
    assert len(labelled(folder)) == 1


def test_no_other_site_can_label(labelling_url, folder):
    form = {**form_of(labelling_url), "answer": "yes"}
    assert post(labelling_url, {**form, "token": "guessed"}) == 403
    assert post(labelling_url, form, **{"Sec-Fetch-Site": "cross-site"}) == 403
    assert post(labelling_url, form, Host="attacker.example") == 403
    assert labelled(folder) == []


def test_without_the_flag_nothing_can_be_labelled(url, folder):
    assert post(url, {"token": "", "episode": 1, "field": "goal", "answer": "yes"}) == 403
    assert labelled(folder) == []
