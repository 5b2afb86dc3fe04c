"""The generated pages are current, and all that is public is explained."""

import inspect
import re

import pytest
from typer.main import get_command

import api_reference
import command_reference
import reference
from helpers import REPOSITORY
from wordpath_cli._app import app

pytest.importorskip("torch")  # The reference describes a torch module.


@pytest.mark.parametrize("page", reference.PAGES)
def test_generated_page_is_current(page):
    written = (REPOSITORY / page).read_text(encoding="utf-8")
    assert written == reference.text_of(page), "Run `make reference`."


def faults_of(name, thing):
    text = api_reference.docstring(thing)
    if (inspect.isclass(thing) or inspect.isfunction(thing)) and not text:
        yield f"{name} has no docstring"
    members = api_reference.documented_members(thing)
    for own, function in ({name: thing} if inspect.isfunction(thing) else members).items():
        described = api_reference.descriptions(function)
        for parameter in api_reference.parameters_of(function):
            if not described.get(parameter.name):
                yield f"{own} does not describe {parameter.name}"
        # The example of a class may show how its methods work together.
        is_shown = ">>>" in function.__doc__ or f"{own}(" in text
        if not is_shown and callable(getattr(thing, own, thing)):
            yield f"{own} has no example"


@pytest.mark.parametrize("module", api_reference.MODULES)
def test_public_functions_describe_their_parameters_and_have_an_example(module):
    public = api_reference.public_names(module)
    assert not [fault for name, thing in public.items() for fault in faults_of(name, thing)]


def test_the_python_reference_shows_results_and_hides_what_is_internal():
    page = api_reference.page()
    assert "rank(a, b, *, unknown='error') -> int" in page
    assert "### `Shuffled`" in page  # Only another result holds it.
    assert "Graph.contents" not in page


def test_every_commands_section_names_each_of_its_options():
    sections = dict(re.findall(r"(?s)## `(.*?)`\n(.*?)(?=\n## |$)", command_reference.page()))
    commands = get_command(app).commands
    commands |= {f"query {name}": each for name, each in commands["query"].commands.items()}
    for name, command in commands.items():
        options = [each for each in command.params if each.param_type_name == "option"]
        assert all(f"`{each.opts[0]}`" in sections[f"wordpath {name}"] for each in options), name
