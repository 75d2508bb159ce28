def test_values_are_listed_from_any_folder_of_the_project(project, lmsite, monkeypatch):
    project.write_analyses(growth="")
    monkeypatch.chdir(project.root / "content/data")
    status, output, _ = lmsite("values", "growth")
    values = dict(line.split(maxsplit=1) for line in output.splitlines())
    assert (status, values["n"], values["max.day"], values["formula"]) == (0, "12", "11", "height ~ day")


def test_values_follow_the_subset_and_weights_given_to_add(project, lmsite):
    project.write_data()
    lmsite("add", "plants", "--x", "day", "--y", "height", "--subset", "! day > 7", "--weights", "height", "--id", "a")
    assert lmsite("values", "a")[1].split()[:2] == ["n", "8"]
    assert "weights: height" in project.config.read_text()


def test_a_wrong_option_shows_the_usage_of_its_command(lmsite):
    assert lmsite("add", "plants", "-x", "day")[2].startswith("usage: lmsite add")
