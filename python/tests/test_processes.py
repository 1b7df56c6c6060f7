"""The GIL, signals, threads, forks and memory. A test that could hang runs in a process of its own."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hashland import Pattern

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send signals and fork")

ENDLESS_CALLS = [
    "Pattern('o!', 'B1(50)/S012345678')[2**60]",
    "Pattern.random(64, 64, seed=1, rule='B2/S')[2**60]",
    "Pattern.random(64, 64, seed=1, rule='R2,C2,S3-9,B3-8')[2**60]",
    "Pattern.random(999, 999, seed=1, rule='B34/S34:T999,999').identify(2**40, timeout=None)",
    "Pattern.random(64, 64, seed=1, rule='B2/S').animation(2**60)",
    "(square := Pattern().fill((0, 0, 10**9, 10**9))).convolve(square)",
    "Game(noise=True, generations=0, arena='torus:999x999', rule='B34/S34').after([Action.leap(2**60)] * 2)",
]


@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_an_endless_call_lets_another_thread_run_and_obeys_ctrl_c(call, run_python):
    # The timer is a Python thread, so it can send the signal only if the call has released the GIL.
    program = f"""
        import os, signal, threading
        from hashland import Pattern
        from hashland.game import Action, Game
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("interrupted", Pattern("R-pentomino")[1103].population)
    """
    assert run_python(program) == "interrupted 116"


def test_threads_share_patterns_under_several_rules():
    rules = ["B3/S23", "B36/S23", "B3/S238", "LifeHistory"]
    soups = [Pattern.random(16, 16, seed=seed, rule=rules[seed % 4]) for seed in range(32)]

    def work(soup):
        return (soup[300] | soup.transform("rot90")).digest

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, soups)) == [work(soup) for soup in soups]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes_run_while_a_thread_of_the_parent_is_busy(method, run_python):
    program = f"""
        import multiprocessing, threading
        from hashland import Pattern
        endless = Pattern.random(200, 200, seed=1, rule="B34/S34:T200,200")
        threading.Thread(target=endless.advance, args=[2**60], daemon=True).start()
        jobs = [(Pattern.random(16, 16, seed=seed), 500) for seed in range(8)]
        with multiprocessing.get_context("{method}").Pool(3) as pool:
            print(pool.starmap(Pattern.advance, jobs) == [soup[count] for soup, count in jobs])
    """
    assert run_python(program) == "True"


def test_the_memory_of_short_lived_patterns_is_reclaimed(run_python):
    program = """
        import hashland
        most = 0
        for seed in range(8000):
            hashland.Pattern.random(32, 32, seed=seed)[128]
            most = max(most, hashland.memory_used())
        print(most >> 20)
    """
    assert int(run_python(program)) < 100


def test_the_memory_limit_gives_a_memory_error_and_old_patterns_stay_valid(run_python):
    program = """
        import hashland
        old = hashland.Pattern("glider")
        hashland.set_memory_limit(1 << 20)
        hashland.set_threads(1)
        try:
            hashland.Pattern.random(4000, 4000)
        except MemoryError as error:
            print(error)
        new = hashland.Pattern("glider")
        print(hashland.memory_limit(), {old} == {new}, old[4] == new.shift(1, 1), old <= new, new.count(old))
    """
    message, answers = run_python(program).splitlines()
    assert "set_memory_limit" in message
    assert answers == "1048576 True True True 1"
