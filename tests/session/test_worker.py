from ism_desktop.session.worker import Worker
from tests.support import wait_for


def test_a_worker_reports_progress_can_be_cancelled_and_survives_failures():
    def endless(progress):
        while True:
            progress("Working", 1, 2)

    results = []
    worker = Worker("test", results.append)
    job = worker.submit(endless, results.append)
    wait_for(lambda: job.progress == ("Working", 1, 2))
    while worker.has_room:
        worker.submit(lambda _: "never", results.append)
    worker.submit(lambda _: "one too many", results.append)
    assert results.pop() == "The station is busy. Try again in a moment."
    worker.cancel()
    wait_for(lambda: worker.deliver() or not worker.jobs)
    worker.submit(lambda _: 1 / 0, results.append)
    worker.submit(lambda _: "done", results.append)
    wait_for(lambda: worker.deliver() or not worker.jobs)
    assert results == ["That failed (ZeroDivisionError). The log has the details.", "done"]
    worker.stop()
    assert worker.join(10)
