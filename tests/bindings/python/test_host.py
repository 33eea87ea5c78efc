"""What the package promises the interpreter that it runs in."""

import pytest

ENDLESS = {"advance": "life.advance(10**12)", "stable": "life.advance_until_stable(10**12)",
           "identify": "life.identify(10**12)", "start": "chromalife.Simulation(size=300, skip=10**12, engine='cpu')"}


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS.keys())
@pytest.mark.parametrize("options", ["engine='cpu'", "engine='hashlife', edges='infinite', trail='off'"])
def test_ctrl_c_from_another_thread_stops_long_work_and_the_world_goes_on_exactly(script, options, work):
    assert script(f"""
        import os, signal, threading
        life, twin = (chromalife.Simulation(size=200, rule='B34/S34', seed=1, {options}) for _ in range(2))
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {work}
        except KeyboardInterrupt:
            life.advance(3)
            twin.advance(life.generation)
            print((life.cells() == twin.cells()).all())
        """) == "True\n"


def test_long_work_shows_a_bar_on_a_terminal_and_wipes_it(script):
    shown = script("""
        import io, signal, sys
        class Terminal(io.StringIO):
            def isatty(self):
                return True
            def flush(self):
                if self.getvalue().count("\\r") == 2:
                    signal.raise_signal(signal.SIGINT)
        sys.stderr = Terminal()
        try:
            chromalife.Simulation(size=300, engine="cpu").advance(10**12)
        except KeyboardInterrupt:
            print(ascii(sys.stderr.getvalue()))
        """)
    assert " of 1,000,000,000,000 generations" in shown and shown.endswith("   \\r'\n")


@pytest.mark.parametrize("engine", ["cpu", "gpu"])
def test_it_exits_with_worlds_alive_and_daemon_threads_at_work(script, engine):
    assert script(f"""
        import threading, time
        def spin(work):
            while True:
                work()
        kept, busy, stepped = (chromalife.Simulation(size=200, engine="{engine}") for _ in range(3))
        for work in (lambda: busy.advance(10**12), stepped.advance, lambda: chromalife.Simulation(size=9)):
            threading.Thread(target=spin, args=(work,), daemon=True).start()
        time.sleep(0.5)
        print("done")
        """) == "done\n"


@pytest.mark.parametrize("engine, childs_engine", [("cpu", "gpu"), ("gpu", "auto")])
def test_a_forked_child_makes_worlds_of_its_own_and_cannot_use_its_parent_s(script, engine, childs_engine):
    assert script(f"""
        import os, sys, threading, warnings
        warnings.simplefilter("ignore")
        life = chromalife.Simulation(size=300, seed=1, engine="{engine}", threads=2)
        life.advance(50)
        expected = life.population
        chromalife.Simulation(size=9, engine="{engine}")
        threading.Thread(target=life.advance, args=(10**12,), daemon=True).start()
        if os.fork() == 0:
            try:
                life.advance()
            except chromalife.Error as error:
                own = chromalife.Simulation(size=300, seed=1, threads=2, engine="{childs_engine}")
                own.advance(50)
                print("fork" in str(error), own.option("engine"), own.population == expected)
            sys.exit()
        print(os.wait()[1])
        """) == f"True {childs_engine.replace('auto', 'cpu')} True\n0\n"


def test_making_and_dropping_worlds_leaves_memory_and_threads_flat(script):
    assert script("""
        import os
        def after(count):
            for seed in range(count):
                chromalife.Simulation(size=32 + seed % 3, seed=seed, engine="cpu").advance(2)
            return int(open("/proc/self/statm").read().split()[1]), len(os.listdir("/proc/self/task"))
        (pages, threads), (later_pages, later_threads) = after(500), after(10_000)
        print(later_pages - pages < 250, later_threads == threads)
        """) == "True True\n"


def test_worlds_on_the_gpu_engine_do_not_compile_their_shaders_again(script):
    # Mesa writes out each shader that it is given, under a name that its text decides.
    assert script("""
        import os, shutil
        os.environ["MESA_SHADER_DUMP_PATH"] = "shaders"
        def compiled_by(seeds):
            os.mkdir("shaders")
            for seed in seeds:
                life = chromalife.Simulation(size=64, seed=seed, engine="gpu")
                life.advance(3)
                life.population, life.trails(), life.picture(frame="9x9")
            count = len(os.listdir("shaders"))
            shutil.rmtree("shaders")
            return count
        print(compiled_by(range(2)) > 0, compiled_by(range(100)))
        """) == "True 0\n"


def test_a_signal_handler_that_uses_a_busy_world_is_told_so(script):
    assert "a signal handler cannot use a world that is at work" in script("""
        import signal
        life = chromalife.Simulation(size=64, engine="cpu")
        signal.signal(signal.SIGALRM, lambda *_: life.generation)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            life.advance(10**12)
        except chromalife.Error as error:
            assert life.generation > 0
            print(error)
        """)


def test_a_world_that_a_daemon_thread_was_running_can_be_read_at_exit(script):
    assert script("""
        import threading, time
        life = chromalife.Simulation(size=64, engine="cpu")
        threading.Thread(target=life.advance, args=(10**12,), daemon=True).start()
        time.sleep(0.3)
        """, before_import="import atexit; atexit.register(lambda: print(life.generation > 0))") == "True\n"
