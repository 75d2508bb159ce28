import pytest

from regression.render.article import numbers, quantities
from regression.results import Estimate, Quantity, Step


@pytest.mark.parametrize(
    ("estimate", "value", "interval"),
    [
        (Estimate(2.22994, 2.12838, 2.33151), "2.23", "2.13 to 2.33"),
        (Estimate(-123456.7, -150000.1, -96913.3), "−123,000", "−150,000 to −97,000"),
        (Estimate(8.5, 0.04, 16.96), "8.50", "0.04 to 16.96"),
        (Estimate(4.123e-9, 3.161e-9, 5.085e-9), "4.12 × 10⁻⁹", "3.16 × 10⁻⁹ to 5.08 × 10⁻⁹"),
        (Estimate(2.5), "2.5", "–"),
    ],
)
def test_an_estimate_has_the_digits_that_its_interval_supports(estimate, value, interval):
    assert numbers.rounded(estimate).replace("\xa0", " ") == value
    assert numbers.interval(estimate).replace("\xa0", " ") == interval


@pytest.mark.parametrize(
    ("share", "text"), [(0.927, "93%"), (0.9968, "99.7%"), (0.0031, "0.3%"), (1e-5, "less than 0.1%")]
)
def test_a_share_is_never_rounded_to_all_or_nothing(share, text):
    assert numbers.percent(share) == text


@pytest.mark.parametrize(("p", "text"), [(0.0496, "0.0496"), (0.0504, "0.050"), (0.038, "0.038"), (2e-9, "<\xa00.001")])
def test_a_p_value_stays_on_its_side_of_a_threshold(p, text):
    assert numbers.p_value(p) == text


@pytest.mark.parametrize(
    ("step", "quantity", "text"),
    [
        (Step(1), Quantity("wait", "minutes"), "1 minute"),
        (Step(1), Quantity("weight", "1000 lb"), "1,000 lb"),
        (Step(1000), Quantity("price", "$"), "$1,000"),
        (Step(0.001), Quantity("density"), "0.001"),
        (Step(7), Quantity("day", is_date=True), "7 days"),
        (Step(1.1, is_ratio=True), Quantity("girth", "in"), "10%"),
    ],
)
def test_a_step_reads_naturally(step, quantity, text):
    assert quantities.step_size(step, quantity).replace("\xa0", " ") == text


def test_the_ends_of_a_lopsided_interval_keep_their_own_digits():
    assert numbers.interval(Estimate(4749.0, 149.0, 151354.0)) == "150 to 150,000"


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [("18.2", "$1000", "$18,200"), ("0.393", "1000 lb", "393\xa0lb"), ("−4.5", "€", "−€4.50")],
)
def test_a_unit_is_multiplied_out(number, unit, text):
    assert quantities.with_unit(number, Quantity("y", unit)) == text
