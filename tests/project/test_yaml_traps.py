"""Text that YAML would change without a word."""

import pytest

START = "analyses:\n  growth:\n    dataset: plants\n    x: day\n    y: height\n    "


def configure(project, line):
    project.write_data()
    project.write("config.yaml", START + line)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("subset: !is.na(day)", "drop the !"),
        ("subset: ! day > 3", "drop the !"),
        ("title: &c and more", "drop the &"),
        *((f"title: {sign}a b", "starts with a sign") for sign in "*>|%@"),
        ("title: Assignment #3", '"#3" as a comment'),
        ("group: Plot #", '"#" as a comment'),
        (r'title: "On \beta"', "single quotes"),
        ("labels: {Length [mm]: length}", "quotes around a name"),
        ("data: plants", 'Write "dataset"'),
        ("subtitle: More", 'Write "description"'),
        ("predict: {day: [1, 2], keeper: [a]}", "one value for each"),
    ],
)
def test_the_line_and_the_remedy_are_named(project, line, advice):
    configure(project, line)
    message = project.refusal()
    assert message.startswith("config.yaml:6: ") and advice in message


def test_quotes_comments_and_lists_of_predictions_are_read(project):
    configure(project, "subset: '! day > 9' # why\n    title: Hi! R&D # 3\n    predict: {day: [1, 2]}")
    spec = project.build().project.analyses["growth"]
    assert (spec.subset, spec.title, spec.predict) == ("! day > 9", "Hi! R&D", ({"day": "1"}, {"day": "2"}))
