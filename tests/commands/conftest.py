import pytest

from regression.cli import main


@pytest.fixture
def lmsite(project, capsys, monkeypatch):
    """Runs the command in the project's folder, and gives its status, output and errors."""
    monkeypatch.chdir(project.root)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
