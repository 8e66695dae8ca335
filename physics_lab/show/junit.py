"""JUnit XML, for CI servers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from physics_lab.core.judgement import AnyJudgement
from physics_lab.scenario.loader import Located
from physics_lab.show.summary import statuses
from physics_lab.show.terminal import answers_in_lines
from physics_lab.show.text import distinct, printable
from physics_lab.show.words import notes


def junit_xml(
    results: Sequence[AnyJudgement], places: Sequence[Located] = (), cut: str = ""
) -> bytes:
    """`places` has where each result's case was read, if the cases came from files.

    `cut` says why some cases are missing. That is one more error, or the rest could look green.
    """
    counts = statuses(results)
    totals = {
        "name": "physics-lab",
        "tests": str(len(results) + bool(cut)),
        "failures": str(counts["fail"]),
        "errors": str(counts["error"] + bool(cut)),
        "skipped": str(sum(bool(each.not_checked) for each in results if each.status == "pass")),
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for judged, names in zip(results, _attributes(results, places), strict=True):
        case = ElementTree.SubElement(suite, "testcase", names)
        if judged.status != "pass":
            tag = "failure" if judged.status == "fail" else "error"
            problem = ElementTree.SubElement(case, tag, message=printable(judged.message))
            problem.text = "\n".join(answers_in_lines(judged))
        elif judged.not_checked:
            ElementTree.SubElement(case, "skipped", message=printable(judged.message))
        elif found := list(filter(None, [*notes(judged), judged.message])):
            ElementTree.SubElement(case, "system-out").text = "\n".join(map(printable, found))
    if cut:
        case = ElementTree.SubElement(suite, "testcase", classname="physics-lab", name="the run")
        ElementTree.SubElement(case, "error", message=cut)
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"


def _attributes(
    results: Sequence[AnyJudgement], places: Sequence[Located]
) -> Iterator[dict[str, str]]:
    """CI servers know a test by class and name. Where files share a name, they join the class."""
    names = [(judged.kind.name, printable(judged.name)) for judged in results]
    files = [printable(place.path.as_posix()) for place in places] or [""] * len(names)
    sharing = Counter(name for name, _ in set(zip(names, files, strict=True)))
    tests = (
        f"{kind}.{file}\n{name}" if sharing[kind, name] > 1 else f"{kind}\n{name}"
        for (kind, name), file in zip(names, files, strict=True)
    )
    for n, test in enumerate(distinct(tests)):
        classname, _, name = test.partition("\n")
        place = {"file": files[n], "line": str(places[n].line())} if places else {}
        yield {"classname": classname, "name": name} | place
