"""Gathers the English text that players can see into assets/languages/en, as Fluent messages.

Usage: words.py [--check]. With --check nothing is written, and a text with no message is an error.
"""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
ENGLISH = ROOT / "assets" / "languages" / "en"
HEADER = "# Written by scripts/words.py from the source. docs/languages.md says how to translate it.\n"
# Short strings that are names for programs, though they look like words.
IGNORED = ROOT / "scripts" / "not-words.txt"

TOKEN = re.compile(
    r'''(?P<comment>//[^\n]*)|(?P<raw>\br(?P<fence>#*)"(?P<bare>.*?)"(?P=fence))|(?P<string>b?"(?:[^"\\]|\\.)*")'''
    r"|(?P<char>'(?:[^'\\]|\\[^']+|\\')')|(?P<name>\w+!?)|(?P<mark>\S)",
    re.DOTALL,
)


def set_of(names: str) -> frozenset[str]:
    return frozenset(names.split())


# What is passed to these is for a log, a file or a program.
SILENT_CALLS = set_of(
    """debug! info! warn! error! panic! unreachable! assert! assert_eq! expect cfg! env! include_str! include_bytes!
    include_dir! embedded_asset! # report report_if_used report_headline save_resource save_resource_if_used
    save_component in_field in_entry at_item find get starts_with ends_with strip_prefix strip_suffix split split_once
    contains contains_key trim_end_matches trim_start_matches eq_ignore_ascii_case ends_in join random_stream
    from_id_salt id_salt load_texture matches! replace with_extension has_extension ModelLimits side banner bottom
    top_left top_right under_top_right over_all floating card Grid Plot SidePanel push_id unused Section"""
)
# A single word that is passed to these is the name of a field in a file.
FIELD_CALLS = set_of("within positive point each at at_entry")
# In these files only errors are seen in the window. The rest is a format's own words, or goes to the record alone.
ERRORS_ONLY = ("diagnostics/src/", "core/src/input/", "charts/", "language/", "formula/functions", "goals/src/overlay")
# Only the debug overlay's list of checks shows these.
LEFT_OUT = ("verification/",)
ERROR_CALLS = frozenset(["Invalid", "error", "Err", "damaged", "failed", "notes"])
TOLD_FIELDS = set_of("name description question text label law explanation note ask answer chapter idea hint hints unit")
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w*)(?::([^{}]*))?\}")
WORD = re.compile(r"[A-Za-z]{3,}|\b(?:of|in|at|to|by|on|or|no|up|is)\b", re.IGNORECASE)
SYMBOLS = re.compile(r"\b(?:[kMG]Pa|kWh|rad|rpm|deg|tan|sin|cos|min|max|exp|sqrt|fps|NaN|MPa)\b")
ID_WORDS = 6


class Literal(NamedTuple):
    text: str
    calls: list[str]
    """The calls that it is inside, the innermost last."""
    field: str
    """The name of the field whose value it is in."""
    after: list[str]
    """The tokens that follow it, to the end of the file."""


def unescape(text: str) -> str:
    text = re.sub(r"\\\n\s*", "", text)
    text = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), text)
    return re.sub(r"\\(.)", lambda letter: {"n": "\n", "t": "\t"}.get(letter[1], letter[1]), text)


def literals(source: str) -> Iterator[Literal]:
    """Works for Rust and for RON."""
    found = [token for token in TOKEN.finditer(source) if not token["comment"]]
    tokens = [token[0] for token in found]
    calls: list[str] = []
    fields = [""]
    for place, token in enumerate(found):
        if token[0] in ("(", "[", "{"):
            is_method = tokens[place - 3 : place - 1] == [":", ":"] and tokens[place - 1] in ("new", "from", "named")
            is_note = tokens[place - 3 : place - 1] == ["notes", "."]
            calls.append("notes" if is_note else tokens[place - 4 if is_method else place - 1])
            fields.append(fields[-1])
        elif token[0] in (")", "]", "}"):
            del calls[-1], fields[-1]
        elif token["name"] and tokens[place + 1 : place + 2] == [":"] and tokens[place + 2] != ":":
            fields[-1] = token[0]
        elif token["raw"] or (token["string"] or "").startswith('"'):
            text = token["bare"] if token["raw"] else unescape(token[0][1:-1])
            yield Literal(text, calls[:], fields[-1], tokens[place + 1 : place + 200])


def argument_names(after: list[str]) -> list[str]:
    """A name for each argument that follows a format string: the last one in it that is not a method's."""
    names: list[str] = []
    depth = 0
    for token, following in pairwise(after):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            break
        if token == "," and depth == 0:
            names.append("value")
        elif names and re.fullmatch(r"[A-Za-z]\w+", token) and following not in ("(", ":") and token != "self":
            names[-1] = token
    return names


def fluent(text: str, arguments: list[str]) -> str:
    """A format string as a Fluent pattern. A variable that comes twice gets a number."""
    used: list[str] = []

    def variable(placeholder: re.Match[str]) -> str:
        if placeholder[0] in ("{{", "}}"):
            return f'{{ "{placeholder[0][0]}" }}'
        if placeholder[2] == ".*" and arguments:
            del arguments[0]
        name = placeholder[1] if placeholder[1][:1].isalpha() else arguments.pop(0) if arguments else "value"
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        used.append(name)
        return f"{{ ${name}{used.count(name) if used.count(name) > 1 else ''} }}"

    return PLACEHOLDER.sub(variable, text)


def shape(pattern: str) -> str:
    """Two patterns that differ only in the names of their variables are one message."""
    return re.sub(r"\{ \$\w+ \}", "{}", pattern)


def is_words(text: str) -> bool:
    prose = SYMBOLS.sub("", re.sub(r"`[^`]*`", "", PLACEHOLDER.sub(" ", text)))
    is_name = " " not in text and (re.search(r"[_/\\\d\[]|\.\w|[a-z][A-Z]", text) or text.isupper())
    return bool(WORD.search(prose)) and not is_name and not re.match(r"<|--|//|const |#define|body\{|\(name|terrain:|pools:", text)


def source_texts(path: Path) -> Iterator[str]:
    source = path.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0]
    is_errors_only = any(part in path.as_posix() for part in ERRORS_ONLY)
    if any(part in path.as_posix() for part in LEFT_OUT):
        return
    for text, calls, _, after in literals(source):
        is_error = not ERROR_CALLS.isdisjoint(calls[-3:])
        is_silent = not SILENT_CALLS.isdisjoint(calls[-2:] if calls[-1:] == ["format!"] else calls[-1:])
        # A reader of elevations has its format's keywords, and its sentences.
        is_silent |= "elevation" in path.parts and (len(text.split()) < 3 or "[" in text) and not is_error
        is_silent |= "ModelLimits" in calls or ("json!" in calls and after[:1] == [":"]) or after[:2] == ["=", ">"]
        is_silent |= " " not in text and (calls[-1:] in [[call] for call in FIELD_CALLS] or text.startswith("."))
        if (is_error and " " in text) or not (is_silent or is_errors_only or "#" in calls):
            for line in text.split("\n"):
                # An icon goes before a label, and a joint between two texts is not part of either.
                line = re.sub(r"^\{\}\s+" if "icon" in after[:3] else r"^[ ,;:·]+|^\. ", "", line).strip()
                if is_words(line):
                    yield fluent(line, argument_names(after)[("icon" in after[:3]) :])


def asset_texts(path: Path) -> Iterator[str]:
    for text, _, field, after in literals(path.read_text(encoding="utf-8")):
        # An instrument's label has spaces where its name cannot.
        shown = text.replace("_", " ") if field == "name" and after[:2] == [",", "kind"] else text
        for paragraph in re.split(r"\n\s*\n", shown) if field in TOLD_FIELDS else []:
            if is_words(paragraph := " ".join(paragraph.split())):
                yield fluent(paragraph, [])


def sources() -> Iterator[tuple[str, Path]]:
    """Each file that holds text, with the name of the Fluent file that its text goes in."""
    code = sorted(path for path in ROOT.glob("plugins/**/src/**/*.rs") if "tests" not in path.parts[-2:])
    is_window = [path.relative_to(ROOT).parts[1] in ("game", "view") or "tool" in path.parts for path in code]
    yield from (("window", path) for path, wanted in zip(code, is_window, strict=True) if wanted)
    yield from (("simulation", path) for path, wanted in zip(code, is_window, strict=True) if not wanted)
    yield "worlds", ROOT / "assets" / "materials.ron"
    folders = {"scenarios": "worlds", "studies": "worlds", "challenges": "levels", "lessons": "lessons"}
    for folder, file in folders.items():
        yield from ((file, path) for path in sorted((ROOT / "assets" / folder).glob("*.ron")))


def new_id(pattern: str, taken: set[str]) -> str:
    words = re.findall(r"[a-z]+", re.sub(r"\{ \$\w+ \}|'", "", pattern).lower())[:ID_WORDS]
    stem = "-".join(words)
    return next(name for count in range(1, 999) if (name := stem + f"-{count}" * (count > 1)) not in taken)


def gather() -> dict[str, str]:
    """The text of each Fluent file. A message keeps its id for as long as its English stays the same."""
    old = [line.split(" = ", 1) for path in ENGLISH.glob("*.ftl") for line in path.read_text("utf-8").splitlines()]
    known = {shape(entry[1]): (entry[0], entry[1]) for entry in old if len(entry) == 2 and entry[0][0] != "#"}
    taken = {name for name, _ in known.values()}
    seen = {line for line in IGNORED.read_text("utf-8").splitlines() if not line.startswith("# ")}
    files: dict[str, str] = {}
    for file, path in sources():
        heading = f"\n## {path.relative_to(ROOT).as_posix()}\n\n"
        for pattern in source_texts(path) if path.suffix == ".rs" else asset_texts(path):
            if shape(pattern) not in seen:
                name, pattern = known.get(shape(pattern)) or (new_id(pattern, taken), pattern)
                seen.add(shape(pattern))
                taken.add(name)
                files[file] = f"{files.get(file, HEADER)}{heading}{name} = {pattern}\n"
                heading = ""
    return files


def main() -> None:
    for file, text in gather().items():
        path = ENGLISH / f"{file}.ftl"
        old = path.read_text("utf-8") if path.exists() else ""
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif text != old:
            changed = "\n".join(sorted(set(text.splitlines()) ^ set(old.splitlines())))
            sys.exit(f"{changed}\n{path.name} is out of step with the source. Run scripts/words.py, and translate.")


if __name__ == "__main__":
    main()
