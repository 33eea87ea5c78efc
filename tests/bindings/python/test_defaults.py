"""What the obvious call gives."""

import warnings

import chromalife
import numpy as np
import pytest

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize("pattern", ["xq4_153", "bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"])
def test_an_apgcode_or_a_pattern_s_text_opens_on_the_plane(pattern):
    for life in chromalife.Simulation.open(pattern), chromalife.Simulation(red=pattern):
        assert (life.option("edges"), life.identify().apgcode) == ("infinite", "xq4_153")


def test_an_array_is_identified_on_the_plane_wherever_it_has_got_to():
    assert chromalife.Simulation.from_array(GLIDER).identify().kind == "spaceship"
    life = chromalife.Simulation.from_array(np.pad(GLIDER, 3))
    for _ in range(12):
        life.advance(3)
        assert life.identify().apgcode == "xq4_153"
    assert chromalife.Simulation.from_array(np.pad(GLIDER, 3), edges="wrap").identify().kind == "oscillator"


def test_a_notice_about_the_input_is_a_warning_at_the_caller_s_line():
    with pytest.warns(chromalife.Notice, match="cut short") as caught:
        chromalife.Simulation.open("x = 3, y = 3\nbo$2bo$")
    assert [one.filename for one in caught] == [__file__]


def test_a_rule_that_drops_states_warns_once_and_the_machine_is_no_cause_to():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        life = chromalife.Simulation(size=32, seed=1, rule="/2/3")
        life.advance(2)
        with pytest.raises(chromalife.Notice, match="are dead now"):
            life.set(rule="Life")
        life.set(v1=0.5)


def test_errors_name_arguments_and_leave_the_user_s_text_alone():
    with pytest.raises(chromalife.InputError, match='add edges="infinite", or use engine="gpu" or "cpu"'):
        chromalife.Simulation(size=8, engine="hashlife")
    with pytest.raises(chromalife.InputError, match="^blue_rule: .*'a --size'"):
        chromalife.Simulation(blue_rule="a --size")
