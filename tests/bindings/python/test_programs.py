import chromalife
import numpy as np
import pytest

CYCLIC = """
rule cyclic;
states 7;
param threshold = 1 in 1..8;
int hunter = (self + 1) % states;
if (count(moore(1), own, hunter) >= threshold) next = hunter;
"""


def stepped(cells, threshold):
    hunter = (cells + 1) % 7
    count = sum(np.roll(cells, (dy, dx), (1, 2)) == hunter for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    return np.where(count >= threshold, hunter, cells)


@pytest.mark.parametrize("engine", ["cpu", "gpu"])
def test_a_program_given_as_text_equals_numpy_while_its_parameter_moves(engine):
    life = chromalife.Simulation(rule=CYCLIC, set={"threshold": 2}, size=(50, 30), seed=1, engine=engine)
    expected = stepped(stepped(life.cells(), 2), 1)
    life.advance(1)
    life.set(set={"threshold": 1})
    life.advance(1)
    assert np.array_equal(life.cells(), expected)


def test_a_mistake_names_its_line():
    with pytest.raises(chromalife.InputError, match=r":5:15: 'slef' is not defined; did you mean 'self'"):
        chromalife.Simulation(rule=CYCLIC.replace("(self", "(slef"))
