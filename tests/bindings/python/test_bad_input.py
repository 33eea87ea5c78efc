import pathlib

import numpy as np
import pytest

from chromalife import InputError, Simulation

ONES = np.ones((2, 2), int)


@pytest.mark.parametrize("call, cause", [
    (lambda life: life.place(np.ones(4, int)), r"shape \(4,\)"),
    (lambda life: life.place(np.ones((2, 2, 3), int)), r"shape \(2, 2, 3\)"),
    (lambda life: life.place([ONES] * 3, channel="red"), "shape"),
    (lambda life: life.place([[1], [1, 1]]), "not an array"),
    (lambda life: life.place(np.ones((2, 2))), "float64"),
    (lambda life: life.place(256 * ONES), "256"),
    (lambda life: life.place(-ONES), "-1"),
    (lambda life: life.place([ONES, ONES, 2 * ONES]), "state 2"),
    (lambda life: life.place(ONES, x=7), "does not lie within"),
    (lambda life: life.place(ONES, x=0.5), "x: expected a whole number"),
    (lambda life: life.place(ONES, channel="pink"), "not a channel"),
    (lambda life: life.set(v1=0.5, v0=7), "v0"),
    (lambda life: life.set(v1=0.5, seed=9), "'seed' cannot change"),
    (lambda life: life.set(engine="gpu"), "'engine' cannot change"),
    (lambda life: life.set(rule="4555"), "3D"),
    (lambda life: life.set(palete="neon"), "did you mean 'palette'"),
    (lambda life: life.set(rule={}), "rule: expected"),
    (lambda life: life.set(rule="B3\udcff"), "rule"),
    (lambda life: life.advance(-1), "cannot advance -1"),
    (lambda life: life.advance(10**30), "too large"),
    (lambda life: life.advance("3"), "whole number"),
    (lambda life: life.cells((0, 0, 9, 9)), "does not lie within"),
    (lambda life: life.cells((0, 0, 0, 1)), "holds no cell"),
    (lambda life: life.cells((0, 0)), "a region is"),
    (lambda life: life.picture(v1=1), "not an option of the view"),
    (lambda life: life.save("a.bmp"), "extension"),
    (lambda life: life.save("a\0.png"), "NUL"),
    (lambda life: life.save(3), "expected a text or a path"),
    (lambda life: Simulation.from_array(np.ones((8, 8, 3), int)), "with the channels first"),
    (lambda life: Simulation.from_array(np.ones((0, 8), int)), "a side has"),
    (lambda life: Simulation.from_array(np.ones((4, 8, 8), int)), "and rule B3/S23 is 2D"),
    (lambda life: Simulation.from_array(np.ones((3, 8, 8), int), rule="4555"), "unless D is 3"),
    (lambda life: Simulation.from_array(1), "shape"),
    (lambda life: Simulation.from_array(5 * ONES), "state 5"),
    (lambda life: Simulation.from_array(ONES, size=1), "does not fit"),
    (lambda life: Simulation.open("nosuch.rle"), "nosuch.rle"),
    (lambda life: Simulation(size=1_000_000), "is free"),
    (lambda life: Simulation(size=8, rain=1).advance_until_stable(), "rain"),
    (lambda life: Simulation(size=8, trail="off").trails(), "off"),
])
def test_bad_input_names_its_cause_and_changes_nothing(call, cause):
    life = Simulation(size=8, seed=1, engine="cpu")

    def state():
        return life.generation, life.cells().tobytes(), life.trails().tobytes(), life.option("v1"), life.option("rule")

    before = state()
    with pytest.raises(InputError, match=cause) as raised:
        call(life)
    assert isinstance(raised.value, ValueError) and state() == before


@pytest.mark.parametrize("array, cause", [(np.ones((2, 2)), "floats"), (np.full((2, 2), 256), "no state"),
                                          (np.full((2, 2), -1, "i1"), "no state"), (np.ones(3, int), "shape"),
                                          (np.array([["a"]]), "neither"), (np.zeros((2, 2), "i1,i1"), "neither")])
def test_a_file_that_holds_no_cells_is_refused_with_the_cause(array, cause):
    np.save("a.npy", array)
    with pytest.raises(InputError, match="a.npy.*" + cause):
        Simulation.open("a.npy")


def test_a_file_that_is_cut_short_is_refused():
    np.save("a.npy", ONES)
    whole = pathlib.Path("a.npy").read_bytes()
    for length in range(6, len(whole)):
        pathlib.Path("a.npy").write_bytes(whole[:length])
        with pytest.raises(InputError, match="cut short"):
            Simulation.open("a.npy", engine="cpu")
