"""The Python reference, from the signatures and docstrings of what is public."""

import dataclasses
import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import Annotated, Any, get_args, get_origin

import griffe

from wordpath import Result

# What each of these lists in `__all__` is public.
MODULES = [
    "wordpath",
    "wordpath.vector_file",
    "wordpath.tokens",
    "wordpath.features",
    "wordpath.store",
    "wordpath_analysis",
    "wordpath_analysis.exchange",
    "wordpath_analysis.tasks",
    "wordpath_service",
    "wordpath_trainer.torch_graph",
    "wordpath_trainer.ranks",
]
# Of these modules, only these names are.
_SINGLE_NAMES = {
    "wordpath_trainer.torch_graph": ["GraphDistance"],
    "wordpath_trainer.ranks": ["joined"],
}
_WIDTH = 100
_INTRODUCTION = """\
# Python reference

This page lists everything that is public. For a guided start, read the [tutorial](tutorial.md).

The examples run as tests. They assume that these modules and classes are imported, and use:

- `g`, the shipped graph, from `wordpath.load()`;
- `study`, which is `wordpath_analysis.Study(g)`;
- `vectors`, which holds two-dimensional `Vectors` for cat, dog, piano and violin;
- `store`, a `Store` in which a graph of those four words is published as `pets`;
- a folder `tasks`, with the files `msrpc-train.tsv` and `msrpc-test.tsv`."""


def public_names(path: str) -> dict[str, Any]:
    """Functions, then classes, and errors last."""
    module = import_module(path)
    found = {name: getattr(module, name) for name in _SINGLE_NAMES.get(path) or module.__all__}
    order = sorted(found, key=lambda n: (n.endswith("Error"), inspect.isclass(found[n]), n))
    return {name: found[name] for name in order}


def docstring(thing: Any) -> str:
    """Its own. A dataclass without one is given its signature, which does not count."""
    is_defined = inspect.isclass(thing) or inspect.isfunction(thing)
    text = inspect.cleandoc(thing.__doc__ or "") if is_defined else ""
    return "" if inspect.isclass(thing) and text.startswith(f"{thing.__name__}(") else text


def documented_members(thing: Any) -> dict[str, Any]:
    """A class's own methods and properties. Those without a docstring are for wordpath's code."""
    members = vars(thing).items() if inspect.isclass(thing) else ()
    found = {name: _function_of(each) for name, each in members if not name.startswith("_")}
    return {name: each for name, each in found.items() if each and docstring(each)}


def parameters_of(function: Any) -> list[inspect.Parameter]:
    found = list(inspect.signature(function).parameters.values())
    return found[1:] if inspect.isfunction(function) and "." in function.__qualname__ else found


def descriptions(thing: Any) -> dict[str, str]:
    """What the docstring says of each parameter or attribute."""
    return {
        item.name.lstrip("*"): " ".join(item.description.split())
        for section in _sections(thing)
        if section.kind.value in ("parameters", "attributes")
        for item in section.value
    }


def page() -> str:
    modules = {path: public_names(path) for path in MODULES}
    public = [each for names in modules.values() for each in names.values()]
    contents = [f"- {_link(path)}" for path in modules] + ["- [Results](#results)"]
    blocks = [_INTRODUCTION, "The modules are:", "\n".join(contents)]
    for path, names in modules.items():
        blocks.append(f"## `{path}`")
        for name, each in names.items():
            blocks.extend(_entry(f"{path}.{name}", each, 3))
    blocks += [
        "## Results",
        "Calls above return these. Read their fields; you need not import them.",
    ]
    for record in _returned_records(public):
        blocks.extend(_entry(record.__name__, record, 3))
    return "\n\n".join(blocks)


def _function_of(member: Any) -> Any:
    if isinstance(member, property):
        return member.fget
    if isinstance(member, cached_property):
        return member.func
    member = getattr(member, "__func__", member)
    return member if inspect.isfunction(member) else None


def _sections(thing: Any) -> list[Any]:
    return griffe.Docstring(docstring(thing)).parse("google", warnings=False)


def _is_record(thing: Any) -> bool:
    is_ours = inspect.isclass(thing) and thing.__module__.startswith("wordpath")
    return is_ours and (dataclasses.is_dataclass(thing) or hasattr(thing, "_fields"))


def _returned_records(public: list[Any]) -> list[type]:
    """The records that public calls return, and those inside them, which no module exports."""
    found, waiting = list[type](), list(public)
    while waiting:
        thing = waiting.pop()
        types = list(documented_members(thing).values()) + list(get_args(thing))
        if inspect.isfunction(thing):
            types.append(inspect.signature(thing).return_annotation)
        if _is_record(thing):
            if thing in found:
                continue
            found.append(thing)
            types += [each.annotation for each in parameters_of(thing)]
        waiting += types
    return sorted((each for each in found if each not in public), key=lambda each: each.__name__)


def _type_text(annotation: Any) -> str:
    """Without module names, or the notes of `Annotated`."""
    if get_origin(annotation) is Annotated:
        return _type_text(get_args(annotation)[0])
    origin, parts = getattr(get_origin(annotation), "__name__", ""), get_args(annotation)
    if origin in ("Union", "UnionType"):
        return " | ".join(dict.fromkeys(map(_type_text, parts)))
    if origin in ("ndarray", "NDArray"):
        return "ndarray"
    if origin and origin not in ("Literal", "Callable"):
        return f"{origin}[{', '.join(map(_type_text, parts))}]"
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"ForwardRef\('(\w+)'.*?\)", r"\1", text.replace("Ellipsis", "..."))
    return re.sub(r"\b(?:\w+\.)+(?=\w)", "", text).replace("NoneType", "None")


def _signature(name: str, thing: Any, is_property: bool) -> str:
    """A record's fields have their types. A call's parameters are described below it instead."""
    if not (inspect.isclass(thing) or inspect.isfunction(thing)):
        return f"{name} = {_type_text(thing) if get_origin(thing) else repr(thing)}"
    if inspect.isclass(thing) and not _is_record(thing) and not descriptions(thing):
        bases = [each.__name__ for each in thing.__bases__ if each is not object]
        return f"class {name}({', '.join(bases)})".removesuffix("()")
    returned = _type_text(inspect.signature(thing).return_annotation)
    if is_property:
        return f"{name}: {returned}"
    taken = [each.replace(annotation=each.empty) for each in parameters_of(thing)]
    if _is_record(thing):
        fields = [each for each in parameters_of(thing) if repr(each.default) != "<factory>"]
        is_result = inspect.isclass(thing) and Result in thing.__mro__[1:]
        lines = [f"class {name}{'(Result)' * is_result}:"]
        for each in fields if is_result else parameters_of(thing):
            has_default = each.default is not each.empty and each in fields
            default = f" = {each.default!r}" if has_default else ""
            lines.append(f"    {each.name}: {_type_text(each.annotation)}{default}")
        return "\n".join(lines)
    line = f"{name}{inspect.Signature(taken)}"
    line = f"class {line}" if inspect.isclass(thing) else f"{line} -> {returned}"
    return textwrap.fill(line, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _entry(title: str, thing: Any, level: int, is_property: bool = False) -> Iterator[str]:
    name = title.rpartition(".")[2]
    yield f"{'#' * level} `{title}`"
    yield f"```python\n{_signature(name, thing, is_property)}\n```"
    for section in _sections(thing):
        if section.kind.value == "text":
            yield section.value
        elif section.kind.value == "examples":
            for part, text in section.value:
                yield text if part.value == "text" else f"```pycon\n{text}\n```"
        else:
            yield "\n".join(f"- `{each}`: {text}" for each, text in descriptions(thing).items())
    for own, member in documented_members(thing).items():
        is_read = isinstance(vars(thing)[own], property | cached_property)
        yield from _entry(f"{name}.{own}", member, level + 1, is_read)


def _link(name: str) -> str:
    """GitHub and MkDocs both make a heading's anchor like this."""
    return f"[`{name}`](#{re.sub(r'[^a-z0-9_-]', '', name.lower())})"
