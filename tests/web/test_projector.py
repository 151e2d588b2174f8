"""Leading a ready lesson from the projector, with no class on a server."""

import html
import json
import re

import pytest

from bitdeck.classroom.ready import ready_plans


@pytest.mark.parametrize("name", ready_plans())
def test_each_step_has_its_questions_and_its_link_but_no_answer(server, name):
    steps = ready_plans()[name].steps
    for number, step in enumerate(steps, start=1):
        page = server.http.get(f"/guide/{name}/{number}").raise_for_status().text
        words, activity = html.unescape(re.sub("<.*?>", "", page)), step.activity
        assert all(question in words for question in step.questions)
        assert not any(each in words for each in [*step.answers, step.notes] if len(each) > 20)
        if activity.activity == "talk":
            continue
        link = re.search(r'(?:data-path="|href="[./]+(?=round/))([^"]+)', page)[1]
        opened = server.http.get(f"/{html.unescape(link)}", follow_redirects=True).raise_for_status().text
        if activity.activity == "games" and activity.rules.seats > 1:
            table = json.loads(html.unescape(re.search('data-table="(.*?)"', opened)[1]))
            assert (set(table["seats"]), table["options"]) == ({"human"}, activity.options)
            assert table["work_it_out"] == activity.work_it_out
    assert server.http.get(f"/guide/{name}/{len(steps) + 1}").status_code == 404
