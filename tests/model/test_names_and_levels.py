import pytest

from regression import lm
from regression.data import open_table
from regression.errors import InputError

CARS = """"",y,cyl,side
Fiat,1,4,East
Audi,3,6,North
Saab,2,4,East
Ford,5,6,North
Mazda,9,rotary,East
Opel,4,4,North
"""


@pytest.fixture
def cars(tmp_path):
    (path := tmp_path / "cars.csv").write_text(CARS)
    return path


def test_row_names_have_a_name_that_a_dot_passes_over(cars):
    table = open_table(cars)
    assert table.names[0] == "rownames"
    assert table.text("rownames")[4] == "Mazda"
    assert lm("y ~ .", table.with_factors(["cyl"])).fit.predictors == ("cyl", "side")
    with pytest.raises(InputError, match='is called "rownames"'):
        table.find("X")


@pytest.mark.parametrize("level", ["rotary", "8+"])
def test_factor_makes_levels_of_numbers_and_words_for_that_fit_alone(cars, level):
    cars.write_text(CARS.replace("rotary", level))
    table = open_table(cars)
    assert lm("y ~ factor(CYL)", table).fit.estimates == pytest.approx([7 / 3, 4 - 7 / 3, 9 - 7 / 3])
    with pytest.raises(InputError, match=r"write factor\(cyl\)"):
        lm("y ~ cyl", table)


@pytest.mark.parametrize(
    ("subset", "message"),
    [
        ("side == East", 'in quotes: "East"'),
        ("EAST != side", 'in quotes: "East"'),
        ("side %in% c(North, East)", 'in quotes: "North"'),
        ("East > 1", 'The choices are "rownames"'),
        ('side == "West"', 'The choices are "East", "North"'),
        ('side == "Nrth"', 'Did you mean "North"'),
    ],
)
def test_a_mistaken_level_gets_the_right_advice(cars, subset, message):
    with pytest.raises(InputError, match=message):
        lm("y ~ 1", cars, subset=subset)
