"""JUnit XML, for CI servers."""

from collections.abc import Sequence
from xml.etree import ElementTree

from physics_lab.core.judgement import AnyJudgement
from physics_lab.show.summary import statuses
from physics_lab.show.terminal import answers_in_lines
from physics_lab.show.text import printable
from physics_lab.show.words import notes


def junit_xml(results: Sequence[AnyJudgement]) -> bytes:
    counts = statuses(results)
    totals = {
        "name": "physics-lab",
        "tests": str(len(results)),
        "failures": str(counts["fail"]),
        "errors": str(counts["error"]),
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for judged in results:
        names = {"classname": judged.kind.name, "name": printable(judged.name)}
        case = ElementTree.SubElement(suite, "testcase", names)
        if judged.status != "pass":
            tag = "failure" if judged.status == "fail" else "error"
            problem = ElementTree.SubElement(case, tag, message=printable(judged.message))
            problem.text = "\n".join(answers_in_lines(judged))
        elif found := list(filter(None, [*notes(judged), judged.message])):
            ElementTree.SubElement(case, "system-out").text = "\n".join(map(printable, found))
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return xml + b"\n"
