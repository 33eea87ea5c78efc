import itertools
import json
import pathlib
import re
import subprocess

import matplotlib.image
import numpy as np
import pytest

import chromalife
from chromalife import Simulation
from examples import run_examples

ROOT = pathlib.Path(__file__).parents[3]
GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])


def soup(*shape):
    return np.random.default_rng(1).random(shape) < 0.35


def evolved(cells, generations, birth=(3,), survival=(2, 3), v1=0.3, v0=0.04, trails=None):
    """On a torus of any dimension, for channels along the first axis."""
    axes = tuple(range(1, cells.ndim))
    trails = np.float32(v1) * cells.astype(np.float32) if trails is None else trails
    for _ in range(generations):
        count = sum(np.roll(cells, by, axes).astype(int) for by in itertools.product((-1, 0, 1), repeat=len(axes)))
        cells = np.where(cells, np.isin(count - 1, survival), np.isin(count, birth))
        trails = np.clip(trails + np.where(cells, np.float32(v1), np.float32(-v0)), 0, 1)
    return cells, trails


def assert_holds(life, cells, trails):
    assert (life.cells().dtype, life.trails().dtype) == (np.uint8, np.float32)
    assert np.array_equal(life.cells(), cells) and cells.any()
    assert life.trails().tobytes() == trails.tobytes()


def program(*arguments):
    return subprocess.run(["chromalife", *map(str, arguments)], check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("engine", ["cpu", "gpu", "textbook", "reference"])
def test_each_engine_equals_numpy_through_a_change_and_in_the_engine_of_an_earlier_world(engine):
    for start in (soup(3, 37, 150), ~soup(3, 37, 150)):
        life = Simulation.from_array(start, engine=engine)
        life.advance(20)
        cells, trails = evolved(start, 20)
        assert_holds(life, cells, trails)
        life.set(rule="B36/S23", v1=0.5, v0=np.float32(0.1))
        life.advance(np.int8(7))
        assert_holds(life, *evolved(cells, 7, (3, 6), v1=0.5, v0=0.1, trails=trails))
        assert (life.generation, life.population) == (27, tuple(life.cells().sum(axis=(1, 2))))
        del life


def test_a_volume_equals_numpy():
    start = soup(3, 9, 10, 11)
    life = Simulation.from_array(start, rule="5766")
    life.advance(2)
    assert_holds(life, *evolved(start, 2, (6,), (5, 6, 7)))
    assert np.array_equal(life.cells((1, 2, 3, 4, 5, 2)), life.cells()[:, 5:7, 2:6, 1:4])


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "<u2", ">u4", "i4", "i8", ">u8"])
def test_any_integer_type_order_and_stride_is_the_same_array_in_memory_and_in_a_file(dtype):
    start = soup(3, 5, 7)
    typed = start.astype(dtype)
    strided = np.repeat(typed[:, ::-1], 2, axis=2)[:, ::-1, ::2]
    for array in (typed, np.asfortranarray(typed), strided):
        assert np.array_equal(Simulation.from_array(array, engine="cpu").cells(), start)
        for version in ((1, 0), (2, 0), (3, 0)):
            with open("a.npy", "wb") as file:
                np.lib.format.write_array(file, array, version)
            assert np.array_equal(Simulation.open("a.npy", engine="cpu").cells(), start)
    assert np.array_equal(Simulation.from_array(typed[1].tolist(), engine="cpu").cells(), start[[1, 1, 1]])


@pytest.mark.parametrize("options", [
    {"rule": "/2/3", "edges": "klein"}, {"rule": "R5,C0,M1,S34..58,B34..45,NM", "edges": "dead"}, {"rule": "QuadLife"},
    {"preset": "worms"}, {"rule": "Lenia", "size": 96}, {"edges": "infinite", "engine": "hashlife"}, {"rule": "4555"}])
def test_each_family_and_edge_equals_the_program_and_goes_on_from_its_array(options):
    options = {"size": 40, "seed": 3, "engine": "cpu", **options}
    flags = [f"--{key}={value}" for key, value in options.items()]
    program("run", *flags, "-n", 6, "--save-cells", "c.npy", "--save-trails", "t.npy", "-o", "p.png")
    life = Simulation(**options)
    life.advance(6)
    assert_holds(life, np.load("c.npy"), np.load("t.npy"))
    assert np.array_equal(life.picture(), (255 * matplotlib.image.imread("p.png")).round())
    if options.get("edges") != "infinite":
        program("run", "c.npy", *flags, "--rain", 0, "-n", 3, "--save-cells", "later.npy")
        life.set(rain=0)
        life.advance(3)
        assert np.array_equal(life.cells(), np.load("later.npy"))


def test_a_world_from_a_small_array_replays_and_one_from_a_large_array_has_checkpoints():
    small = Simulation.from_array(soup(3, 20, 30), engine="cpu")
    small.advance(5)
    small.set(rule="B2/S")
    small.advance(2)
    small.save(pathlib.Path("small.png"))
    assert np.array_equal(Simulation.open("small.png").trails(), small.trails())
    large = Simulation.from_array(soup(1200, 1000), engine="cpu", trail="off")
    with pytest.raises(chromalife.InputError, match="clife"):
        large.save("large.toml")
    large.save("large.clife")
    assert np.array_equal(Simulation.open("large.clife", engine="cpu").cells(), large.cells())


def test_a_far_pattern_is_placed_identified_and_read_by_region():
    life = Simulation(edges="infinite", density=0, engine="hashlife")
    assert life.cells().shape == (3, 0, 0)
    life.place(GLIDER, x=-10**12, y=5)
    life.place([[1, 1], [1, 1]], channel="green")
    assert life.identify()._asdict() == {**json.loads(program("identify", "xq4_153", "--json")), "displacement": (1, 1)}
    life.advance(4e9)
    assert np.array_equal(life.cells((-10**12 + 10**9, 5 + 10**9, 3, 3)), [GLIDER] * 3)
    assert life.population == (5, 9, 5)
    with pytest.raises(chromalife.InputError, match="smaller region"):
        life.cells()


def test_it_runs_until_stable_as_the_program_does():
    expected = json.loads(program("run", "--size=32", "--seed=5", "-n", 9999, "--until-stable", "--json"))
    life = Simulation(size=32, seed=5)
    assert life.advance_until_stable(3) is None and life.generation == 3
    assert life.advance_until_stable() == (expected["stable_at"], expected["period"])
    assert life.generation == expected["generation"]


@pytest.mark.parametrize("options, shape", [({"size": (40, 30)}, (360, 480)), ({"size": 3000}, (540, 960)),
                                            ({"size": 9, "rule": "4555"}, (540, 960))])
def test_it_draws_itself_at_a_size_that_suits_a_notebook(options, shape):
    life = Simulation(engine="cpu", **options)
    pathlib.Path("shown.png").write_bytes(life._repr_png_())
    shown = matplotlib.image.imread("shown.png")
    assert shown.shape[:2] == shape and shown.any()
    assert life.option("zoom") == "" and "generation 0" in repr(life)


def test_the_examples_of_the_manual_run():
    run_examples(ROOT / "docs/guides/notebook.md")


def test_the_package_has_the_program_s_version_and_a_docstring_for_each_name():
    assert program("--version").split()[1] == chromalife.__version__
    assert re.search('^version = "(.*)"', (ROOT / "pyproject.toml").read_text(), re.M)[1] == chromalife.__version__
    public = [getattr(Simulation, name) for name in dir(Simulation) if not name.startswith("_")]
    assert all(thing.__doc__ for thing in public + [getattr(chromalife, name) for name in chromalife.__all__])


@pytest.mark.parametrize("shape, rule", [((3, 9, 9), "Lenia"), ((3, 4, 5, 3), "4555"), ((4, 5, 3), "4555")])
def test_an_array_of_zeros_and_ones_comes_back_as_it_went_in(shape, rule):
    cells = np.random.default_rng(1).integers(0, 2, shape)
    assert (Simulation.from_array(cells, rule=rule, engine="cpu").cells() == cells).all()


def test_numpy_s_own_numbers_serve_as_arguments():
    life = Simulation(size=9, engine="cpu")
    life.advance(np.float32(2))
    assert (life.generation, life.cells(np.array([1, 1, 4, 2])).shape) == (2, (3, 2, 4))
