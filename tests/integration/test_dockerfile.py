"""What can be told of the images without a Docker engine."""

import json
import re

from compile_kernels import requests
from helpers import REPOSITORY
from wordpath_service import FileCatalog, create_app

DOCKERFILE = (REPOSITORY / "Dockerfile").read_text(encoding="utf-8")


def test_the_classic_builder_reaches_the_service_without_the_trainer():
    """It builds every stage up to its target."""
    steps = re.sub(r"(?m)^#.*", "", DOCKERFILE)
    stages = dict(re.findall(r"(?ms)^FROM \S+ AS (\w+)$(.*?)(?=^FROM |\Z)", steps))
    assert [*stages] == ["installed", "service", "trainer"]
    assert not re.search(r"\[train|torch|apt-get", stages["installed"] + stages["service"])
    assert "compile_kernels.py" in stages["service"] and "/src" not in stages["service"]


def test_the_build_context_has_what_the_steps_copy():
    sent = re.findall(r"(?m)^!(.+)", (REPOSITORY / ".dockerignore").read_text(encoding="utf-8"))
    project = (REPOSITORY / "pyproject.toml").read_text(encoding="utf-8")
    lists = re.findall(r"(?ms)^(?:packages|license-files) = \[(.*?)\]", project)
    needed = {"README.md", *re.findall(r'"(.+?)"', "".join(lists))}
    needed |= {*re.findall(r"(?m)^COPY (\w\S*)", DOCKERFILE)}
    assert len(needed) > 10
    assert not [path for path in needed if not any(f"{path}/".startswith(f"{s}/") for s in sent)]


def test_the_build_asks_every_route_with_each_of_its_choices(small, tmp_path):
    small.save(tmp_path / "g.wpg")
    api = create_app(FileCatalog([tmp_path / "g.wpg"])).openapi()
    asked = [*requests(api)]
    routes = {
        (method.upper(), path) for path, methods in api["paths"].items() for method in methods
    }
    assert {(method, address.partition("?")[0]) for method, address, _ in asked} == routes
    assert ("GET", "/centrality?measure=betweenness", None) in asked
    assert any(json.loads(body or "{}").get("nearest") for _, _, body in asked)
