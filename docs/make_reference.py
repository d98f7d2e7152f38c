"""Turns Doxygen's XML into the Markdown pages of docs/reference. Run it through scripts/reference.

Every public name needs a description. Names share one if they are declared on one line, if they lie between `///@{`
and `///@}`, or if they are overloads and each directly follows the last. Left out are all that is private or in a
`detail` namespace, deleted and defaulted functions, destructors, and names whose comment starts with "Internal".
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, parse

ROOTS = [Path("include"), Path("authoring/include"), Path("assets/include"), Path("learning/include")]
SUFFIXES = (".hpp", ".h")
PAGES = Path("docs/reference")
TITLES = {"top-level": "Top-level headers", "c": "The C interface"}
NOTICE = "<!-- Made from the headers by scripts/reference. Edit them, and not this page. -->"


@dataclass
class Name:
    """A public name, with the members or enumerators that it holds."""

    kind: str
    scope: str
    name: str
    signature: str
    description: str
    file: str
    line: int
    members: list["Name"] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)


# From XML to text.


def escape(text: str) -> str:
    """Plain text as Markdown. What is between backticks stays as code."""
    parts = re.split(r"(`[^`]+`)", text)
    parts[::2] = [re.sub(r"[\\`*\[\]<|~$]|&(?=#?\w+;)|\b_|_\b", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def prose(element: Element) -> str:
    """A comment's text, with backticks around its code."""
    inner = (element.text or "") + "".join(prose(child) + (child.tail or "") for child in element)
    match element.tag:
        case "computeroutput" | "parametername" | "verbatim" | "codeline":
            return f"`{inner.strip()}`"
        case "simplesect" if element.get("kind") == "return":
            return f" Returns: {inner}"
        case "para":
            return f" {inner} "
    return {"ndash": "--", "mdash": "---", "sp": " ", "linebreak": " "}.get(element.tag, inner)


def description_of(element: Element) -> str:
    parts = [*element.findall("briefdescription"), *element.findall("detaileddescription")]
    return escape(" ".join(" ".join(map(prose, parts)).split()))


def tidy(code: str) -> str:
    """Doxygen's spacing, put back as the headers have it."""
    code = re.sub(r"(?<=\w)< ", "<", code)
    code = re.sub(r" >(?=[ >,()&*:.]|$)", ">", code)
    code = re.sub(r"(?<=[\w>]) ([&*]+)(\.\.\.)? ?(?=[\w(])", r"\1\2 ", code)
    code = re.sub(r"(?<=[\w>]) ([&*]+)(?=[,)>]|$)", r"\1", code)
    return " ".join(re.sub(r"(?<![=!<>+*/|&^%-])(?<!operator)=(?!=)", " = ", code).split())


def template_of(element: Element) -> str:
    parameters = [
        f"{text_of(one.find('type'))} {text_of(one.find('declname'))}".strip()
        + (f" = {text_of(one.find('defval'))}" if one.find("defval") is not None else "")
        for one in element.findall("templateparamlist/param")
    ]
    return f"template <{', '.join(parameters)}> " if parameters else ""


def signature_of(member: Element) -> str:
    kind, name, type_, arguments, value = (
        member.get("kind"),
        *(text_of(member.find(tag)) for tag in ("name", "type", "argsstring", "initializer")),
    )
    value = value if len(value) <= 40 else ""
    match kind:
        case "define":
            parameters = member.findall("param")
            return f"#define {name}" + (f"({', '.join(map(text_of, parameters))})" if parameters else f" {value}")
        case "enum":
            return f"enum {'class ' if member.get('strong') == 'yes' else ''}{'' if '@' in name else name}"
        case "typedef" if text_of(member.find("definition")).startswith("using"):
            return tidy(f"{template_of(member)}using {name} = {type_}")
    words = [word for word in ("static", "explicit") if member.get(word) == "yes"]
    words += [kind] if kind in ("typedef", "friend") else []
    words += ["virtual"] if member.get("virt", "non-virtual") != "non-virtual" else []
    declaration = tidy(f"{template_of(member)}{' '.join(words)} {type_} {name}{arguments}")
    return f"{declaration} {value}".replace("* ", "*" if type_.endswith("(*") else "* ", 1)


# From XML to names.


def name_of(element: Element, kind: str, scope: str, name: str, signature: str) -> Name:
    place = element.findall("location")[0].attrib
    file, line = place.get("declfile", place["file"]), int(place.get("declline", place["line"]))
    if element.get("prot") == "protected":
        signature = f"protected: {signature}"
    return Name(kind, scope, name, signature.strip(), description_of(element), file, line)


def enumerators(enum: Element, parent: Name) -> Iterator[Name]:
    """Doxygen gives them no place, so each is looked for in the source, from the one before."""
    lines = Path(parent.file).read_text(encoding="utf-8").splitlines()
    line = parent.line
    for value in enum.findall("enumvalue"):
        name = text_of(value.find("name"))
        later = (n for n in range(line, len(lines) + 1) if re.match(rf"[^/]*\b{name}\b", lines[n - 1]))
        line = next(later, line)
        signature = f"{name} {text_of(value.find('initializer'))}".strip()
        yield Name("enumerator", parent.name, name, signature, description_of(value), parent.file, line)


def is_listed(member: Element) -> bool:
    arguments = text_of(member.find("argsstring"))
    if text_of(member.find("name")).startswith("~") or re.search(r"= ?(delete|default)$", arguments):
        return False
    if member.get("kind") != "friend":
        return member.get("prot") != "private"
    # A friend class, or a bare declaration among the private members, only grants access.
    return bool(arguments) and (member.get("prot") != "private" or member.get("inline") == "yes")


def members_of(compound: Element, scope: str) -> Iterator[Name]:
    for member in filter(is_listed, compound.iterfind("sectiondef/memberdef")):
        name = name_of(member, member.attrib["kind"], scope, text_of(member.find("name")), signature_of(member))
        name.members = list(enumerators(member, name))
        yield name


def read_names(folder: Path) -> list[Name]:
    """All that is declared outside a class."""
    compounds = {c.attrib["id"]: c for path in sorted(folder.glob("*.xml")) for c in parse(path).findall("compounddef")}

    def type_of(compound: Element) -> Name:
        kind = compound.attrib["kind"]
        title, bracket, specialised = text_of(compound.find("compoundname")).partition("<")
        scope, _, short = title.rpartition("::")
        short += bracket + specialised
        bases = [text_of(base) for base in compound.findall("basecompoundref[@prot='public']")]
        bases = [base.removeprefix(scope + "::") for base in bases if "detail::" not in base]
        signature = f"{template_of(compound)}{kind} {short}{' : public ' if bases else ''}{', public '.join(bases)}"
        name = name_of(compound, kind, scope, short, tidy(signature))
        name.bases = bases
        inner = [compounds[c.attrib["refid"]] for c in compound.findall("innerclass") if c.get("prot") != "private"]
        name.members = in_order([*members_of(compound, short), *map(type_of, inner)])
        return name

    nested = {
        inner.attrib["refid"]
        for compound in compounds.values()
        if compound.get("kind") in ("class", "struct", "union")
        for inner in compound.findall("innerclass")
    }
    names: list[Name] = []
    for key, compound in compounds.items():
        title = text_of(compound.find("compoundname"))
        if "detail" in title.split("::") or key in nested or compound.get("prot") == "private":
            continue
        match compound.get("kind"):
            case "file":
                names += members_of(compound, "")
            case "namespace":
                names += members_of(compound, title)
            case "class" | "struct" | "union" | "concept":
                names.append(type_of(compound))
    return names


def in_order(names: list[Name]) -> list[Name]:
    """Sorts the names of one scope by line, and gives those that share a comment its text."""
    names = sorted(names, key=lambda name: name.line)
    for _, group in groupby(names, lambda name: name.line):
        on_line = list(group)
        for name in on_line:
            name.description = name.description or max(other.description for other in on_line)
    for before, name in pairwise(names):
        if name.kind in ("function", "friend") and (name.scope, name.name) == (before.scope, before.name):
            name.description = name.description or before.description
    return names


def macros_in(header: Path) -> Iterator[Name]:
    """Those of every branch of each #if, where Doxygen follows only one."""
    source = header.read_text(encoding="utf-8")
    comment = r"((?:^[ \t]*///.*\n)*|^/\*\*(?:(?!\*/)[\s\S])*\*/\n)"
    for found in re.finditer(comment + r"^[ \t]*#[ \t]*define (\w+)", source, re.MULTILINE):
        words = escape(" ".join(re.sub(r"///|/?\*+/?", " ", found[1]).split()))
        line = source.count("\n", 0, found.end()) + 1
        yield Name("define", "", found[2], f"#define {found[2]}", words, header.as_posix(), line)


def without_internals(names: list[Name]) -> list[Name]:
    kept = (name for name in names if not re.match(r"Internal\b", name.description))
    return [replace(name, members=without_internals(name.members)) for name in kept]


def names_in(header: Path, everything: list[Name]) -> list[Name]:
    names = [name for name in everything if name.file == header.as_posix()]
    for macro in macros_in(header):
        known = next((name for name in names if name.name == macro.name), None)
        if known:
            known.description = known.description or macro.description
        else:
            names.append(macro)
    source = header.read_text(encoding="utf-8")
    types = {name.name for name in names if name.kind in ("struct", "union", "enum")}

    def is_public(name: Name) -> bool:
        if name.kind == "define":
            return f"#ifndef {name.name}\n#define {name.name}\n" not in source  # An include guard.
        return name.kind != "typedef" or name.name not in types  # C's `typedef struct a {...} a` is one name.

    return without_internals(in_order(list(filter(is_public, names))))


def undescribed(names: list[Name]) -> Iterator[str]:
    for name in names:
        if not name.description:
            yield f"{name.file}:{name.line}: {name.name} has no description"
        yield from undescribed(name.members)


# From names to pages.


def job_of(header: Path) -> str:
    """The comment that opens a header, in its paragraphs."""
    opening = re.match(r"(//.*\n)+|/\*[\s\S]*?\*/", header.read_text(encoding="utf-8"))
    text = re.sub(r"^ *(//+|/\*+|\*(?!/))|\*/|[@\\]file\b", "", opening[0] if opening else "", flags=re.MULTILINE)
    return "\n\n".join(escape(" ".join(part.split())) for part in re.split(r"\n\s*\n", text.strip()))


def items(names: list[Name], indent: str = "") -> Iterator[str]:
    """A list, in which neighbours that share a description share an item."""
    for _, group in groupby(names, lambda name: id(name) if name.members else name.description or id(name)):
        run = list(group)
        codes = [f"**`{name.signature}`**" if name.members else f"`{name.signature}`" for name in run]
        is_short = sum(map(len, codes)) <= 60
        gap = f"<br>\n{indent}  "
        yield f"{indent}- {(', ' if is_short else gap).join(codes)}{': ' if is_short else gap}{run[0].description}"
        yield from items(run[0].members, indent + "  ")


def section(header: Path, include: str, names: list[Name]) -> Iterator[str]:
    yield f"## {escape(include.removeprefix('neuralengine/'))}"
    yield f"`#include <{include}>` ([source](../../{header.as_posix()}))"
    yield job_of(header)
    for scope, group in groupby(names, lambda name: name.scope):
        if header.suffix != ".h":
            yield f"In `{scope}`:" if scope else "Outside any namespace:"
        yield "\n".join(items(list(group)))


def module_of(include: Path) -> str:
    if include.suffix == ".h":
        return "c"
    return include.parts[1] if len(include.parts) > 2 else "top-level"


def link_to(include: Path) -> str:
    anchor = re.sub(r"[^\w-]", "", include.as_posix().removeprefix("neuralengine/"))
    return f"{module_of(include)}.md#{anchor}"


def link_bases(contents: dict[Path, list[Name]]) -> None:
    """Ends the description of each derived class with a link to the members that it inherits."""
    homes = {(name.scope, name.name): include for include, names in contents.items() for name in names}
    for name in chain.from_iterable(contents.values()):
        for base in name.bases:
            if name.description and (home := homes.get((name.scope, base))):
                name.description += f" It also has the members of [{base}]({link_to(home)})."


def make_pages(everything: list[Name]) -> tuple[dict[Path, str], list[str]]:
    """The text of each page, and all that lacks a description."""
    headers = {path.relative_to(root): path for root in ROOTS for path in root.rglob("*") if path.suffix in SUFFIXES}
    sections: dict[str, list[str]] = defaultdict(list)
    links: dict[str, list[str]] = defaultdict(list)
    faults: list[str] = []
    contents = {include: names_in(header, everything) for include, header in headers.items()}
    link_bases(contents)
    for include, header in sorted(headers.items()):
        names = contents[include]
        faults += [] if job_of(header) else [f"{header}:1: the header has no opening comment"]
        faults += undescribed(names)
        if names or module_of(include) in TITLES:  # One that holds only internals is no part of the interface.
            module = module_of(include)
            sections[module] += section(header, include.as_posix(), names)
            links[module].append(f"[{escape(include.name)}]({link_to(include)})")
    rows = [f"| [{TITLES.get(module, module)}]({module}.md) | {', '.join(links[module])} |" for module in sorted(links)]
    pages = {
        "README": [
            "# API reference",
            "Every public name, header by header. Names in a `detail` namespace are internal, and are left out.",
            "\n".join(["| Module | Headers |", "|---|---|", *rows]),
        ],
        **{module: [f"# {TITLES.get(module, module)}", *parts] for module, parts in sections.items()},
    }
    return {PAGES / f"{page}.md": "\n\n".join([NOTICE, *parts]) + "\n" for page, parts in pages.items()}, faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/reference", usage="%(prog)s [--check]")
    parser.add_argument("xml", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a page is not current")
    options = parser.parse_args()
    pages, faults = make_pages(read_names(options.xml))
    for path in sorted({*pages, *PAGES.glob("*.md")}):
        if path.exists() and path.read_text(encoding="utf-8") == pages.get(path):
            continue
        if options.check:
            faults.append(f"{path}: it is not current; run scripts/reference")
        elif path in pages:
            PAGES.mkdir(exist_ok=True)
            path.write_text(pages[path], encoding="utf-8")
        else:
            path.unlink()
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
