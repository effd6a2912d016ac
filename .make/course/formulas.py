"""Recomputes the numbers that a chapter prints, from the formulas in its `numbers` comments."""
import math
import re
from typing import Any

Names = dict[str, Any]

COMMENT = re.compile(r"<!--.*?-->", re.S)
DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+")
# In these sections, every number with a decimal point must be a formula's input or its result.
WORKED = re.compile(r"^## (?:A worked example|In Topple|Exercises)\n(.*?)(?=^## |\Z)", re.S | re.M)
NOT_PROSE = re.compile(r"<!-- (?:source|measure).*?<!-- end -->|<!--.*?-->|(`+).*?\1", re.S)


def evaluate(formula: str, names: Names) -> Any:
    """A formula is a Python expression, in which ^ is a power."""
    return eval(formula.replace("^", "**"), names)


def check_numbers(text: str) -> Names:
    """Checks each `PRINTED = formula`, and returns the values of each `name = formula`."""
    names: Names = {**vars(math), "g": 9.81}
    comments = "\n".join(re.findall(r"<!-- numbers\b(.*?)-->", text, re.S))
    shown, problems = COMMENT.sub("", text), []
    for statement in filter(str.strip, re.split(r"[;\n]", comments)):
        *targets, formula = statement.strip().split(" = ")
        value = evaluate(formula, names)
        for target in targets:
            if target.isidentifier():
                names[target] = value
            elif not abs(float(target) - value) <= 0.5001 / 10 ** len(target.partition(".")[2]):
                problems.append(f"{formula} is {value:g}, not {target}")
            elif not re.search(rf"(?<![\d.]){re.escape(target.lstrip('-'))}(?!\.?\d)", shown):
                problems.append(f"the text does not have {target}, which is {formula}")

    known = {names["g"], *map(float, DECIMAL.findall(comments))}
    worked = "".join(WORKED.findall(NOT_PROSE.sub("", text)))
    problems += [f"no formula gives or uses {number}"
                 for number in sorted(set(DECIMAL.findall(worked))) if float(number) not in known]
    if problems:
        raise ValueError("; ".join(problems))
    return names
