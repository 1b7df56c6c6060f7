import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import hashland
import pytest
from distributed import Client

EXAMPLES = Path(__file__).parent.parent / "examples"


def test_ranges_add_up_and_survive_pickle_and_files(tmp_path):
    whole = hashland.search(200, symmetry="D2_x", seed="a")
    first, second = (hashland.search(100, symmetry="D2_x", seed="a", start=start, threads=1) for start in (0, 100))
    assert first + second == first.extended(100) == whole != first
    assert pickle.loads(pickle.dumps(whole)) == whole
    whole.save(tmp_path / "census.json")
    assert hashland.SoupCensus.load(tmp_path / "census.json").objects == whole.objects
    with pytest.raises(ValueError, match="begins at soup 0"):
        second + first


def test_a_sample_soup_leaves_its_object():
    census = hashland.search(100)
    rarest = census.objects[-1]
    assert rarest.apgcode in [entry.apgcode for entry in census.soup(rarest.sample).identify().census]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rule": "WireWorld"}, "two states"),
        ({"symmetry": "C5"}, "unknown symmetry"),
        ({"start": -1}, "from 0"),
        ({"threads": 0}, "from 1"),
    ],
)
def test_bad_settings_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        hashland.search(1, **arguments)


def test_ctrl_c_stops_a_search():
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        hashland.search(10**15)


# Dask warns about the worker that it loses.
@pytest.mark.filterwarnings("ignore")
def test_a_cluster_that_loses_a_worker_gives_the_census_of_one_process(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    import dask_search

    soups, range_size = 6000, 250
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as client:
        processes = client.run(os.getpid)
        steps = dask_search.extend(client, hashland.search(0, seed="dask"), soups, range_size)
        *_, early = itertools.islice(steps, 3)
        # This worker has ranges that are running, or results that have not been fetched.
        tasks = {worker: [*client.processing()[worker], *client.has_what()[worker]] for worker in processes}
        victim = max(tasks, key=lambda worker: len(tasks[worker]))
        assert tasks[victim]
        os.kill(processes[victim], signal.SIGKILL)
        *_, census = steps
        assert victim not in client.nthreads()
    assert len(early.soups) == 3 * range_size
    assert census == hashland.search(soups, seed="dask")


def test_the_dask_example_goes_on_with_its_file(tmp_path):
    path = tmp_path / "census.json"
    hashland.search(50, symmetry="C2_1", max_generations=900).save(path)
    command = [sys.executable, EXAMPLES / "dask_search.py", "--soups", "3e2", "--range-size", "100", "--out", path]
    assert subprocess.run([*command, "--symmetry", "C1"], capture_output=True).returncode == 1
    subprocess.run(command, check=True)
    assert hashland.SoupCensus.load(path) == hashland.search(300, symmetry="C2_1", max_generations=900)
