import pytest

from han.report.themes.opposites import scale_ends


@pytest.mark.parametrize(
    ("one", "same", "opposite"),
    [
        ("It runs large", "a little big on me", "not big enough"),
        ("The cable is too long", "longer than I thought", "I wish it were longer"),
        ("The fan is loud", "kind of noisy", "It is on the quiet side"),
        ("very thin fabric", "It isn’t thick enough", "really thick"),
    ],
)
def test_the_two_ends_of_a_scale_are_told_apart(one, same, opposite):
    first, second, third = scale_ends([one, same, opposite])
    assert abs(first).sum() == 1
    assert first.tolist() == second.tolist() == (-third).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "I ordered the large",
        "It is not too big",
        "I have a very small kitchen",
        "I am thin and short",
        "The quality is very high",
        "It is thin cotton",
        "It is hard to say",
        "It was long enough",
        "I got the bigger one",
    ],
)
def test_a_quality_that_is_not_said_of_the_product_is_at_neither_end(text):
    assert not scale_ends([text]).any()
