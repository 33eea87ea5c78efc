import chromalife
import numpy as np
import pytest


def test_each_channel_has_its_own_fate_and_census():
    cells = np.zeros((3, 30, 30), dtype=bool)
    cells[1, 5:8, 5:8] = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]
    cells[2, 5, 5:8] = cells[2, 15:17, 5:7] = cells[2, 20, 20:23] = True
    life = chromalife.Simulation.from_array(cells, engine="cpu")
    assert [life.identify(channel=one).kind for one in ("red", "green", 2)] == ["dies", "settles", "oscillator"]
    green = life.identify(channel="green")
    assert (green.generation, green.census["xq4_153"]) == (1103, 6)
    assert list(life.census("blue").items()) == [("xp2_7", 2), ("xs4_33", 1)]
    assert (life.census(), life.census("green")) == ({}, {"active": 1})


def test_a_rule_without_apgcodes_has_no_census():
    with pytest.raises(chromalife.InputError, match="more than two states"):
        chromalife.Simulation(rule="/2/3", size=20, engine="cpu").census()
