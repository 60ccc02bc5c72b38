"""Who gets a CUDA graph, and when, with a stand-in for the recording. `test_backends` has the tests for a GPU."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from ism_desktop.core.networks.backends import cuda_graphs


def double(pictures):
    return 2 * pictures


@pytest.fixture
def alive(monkeypatch):
    """The graphs that were made and not freed."""
    graphs = weakref.WeakSet()

    class Graph:
        def __init__(self):
            graphs.add(self)

    def record(graph, network, pictures):
        cells = network(pictures)
        graph.replay = lambda: cells.copy_(network(pictures))
        return cells

    monkeypatch.setattr(torch.cuda, "CUDAGraph", Graph)
    monkeypatch.setattr(cuda_graphs, "_record", record)
    return graphs


def test_a_graph_is_never_shared_or_freed_and_goes_to_the_next_user_of_its_size(alive):
    graphs = cuda_graphs.Graphs()
    first, second = (graphs.lend(double, torch.zeros(2)) for _ in range(2))
    assert [cells.tolist() for cells in (first(torch.ones(2)), second(torch.full([2], 3)))] == [[2, 2], [6, 6]]
    del first
    gc.collect()
    assert len(alive) == 2
    assert graphs.lend(double, torch.zeros(2))(torch.full([2], 4)).tolist() == [8, 8]
    assert len(alive) == 2
    assert graphs.lend(double, torch.zeros(3))(torch.ones(3)).tolist() == [2, 2, 2]
    assert graphs.lend(torch.neg, torch.zeros(2))(torch.ones(2)).tolist() == [-1, -1]
    assert len(alive) == 4


def test_beyond_the_most_graphs_the_network_runs_without(alive):
    graphs = cuda_graphs.Graphs()
    lent = [graphs.lend(double, torch.zeros(2)) for _ in range(cuda_graphs.MOST_GRAPHS + 1)]
    assert [each is double for each in lent] == [False] * cuda_graphs.MOST_GRAPHS + [True]


def test_nobody_waits_for_a_recording_that_hangs(alive):
    graphs, entered, release = cuda_graphs.Graphs(), threading.Event(), threading.Event()
    with ThreadPoolExecutor(2) as threads:
        try:
            threads.submit(graphs.lend, lambda pictures: (entered.set(), release.wait(), pictures)[2], torch.zeros(2))
            assert entered.wait(60)
            assert threads.submit(graphs.lend, double, torch.zeros(2)).result(60) is double
        finally:
            release.set()


def test_after_a_failed_recording_the_network_runs_without_and_no_other_is_tried(alive):
    def failing(_):
        raise RuntimeError("operation failed due to a previous error during capture")

    graphs = cuda_graphs.Graphs()
    assert (graphs.lend(failing, torch.zeros(2)), graphs.lend(double, torch.zeros(2))) == (failing, double)
    assert len(alive) == 1
