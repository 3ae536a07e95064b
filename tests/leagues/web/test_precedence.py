import threading

from leagues.web import precedence
from leagues.web.precedence import between_entries, taking_an_entry


def test_a_long_job_waits_for_the_entry_under_way(monkeypatch):
    monkeypatch.setattr(precedence, "_MOST_SECONDS", 60)
    done = []
    job = threading.Thread(target=lambda: done.extend(between_entries("ab")))
    with taking_an_entry():
        job.start()
        job.join(0.05)
        done.append("ball")
    job.join()
    assert done == ["ball", "a", "b"]


def test_a_stuck_entry_holds_up_neither_a_job_nor_another_entry(monkeypatch):
    monkeypatch.setattr(precedence, "_MOST_SECONDS", 0.01)
    with taking_an_entry(), taking_an_entry():
        assert list(between_entries("ab")) == ["a", "b"]
