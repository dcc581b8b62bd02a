"""Runs and checks a reader's code, in a notebook and in the browser alike.

The named cases run first, then the random ones from the shortest up. The report gives the first
call that fails, but never the answer to the very last, so a table of the answers shown cannot
pass. The reply is that of the slip which the function behaves like; else of one whose `where`
covers all its faults; else, among several slips at once, of the one that explains the failure.

The browser gets this file joined to those that it imports, so they use only the standard library.
"""

import dis
import itertools
import json
import linecache
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any, NamedTuple

from ._errors import READERS_FILE, cause_of, own_traceback
from ._trials import RESULT, Outcome, Trials, without_input
from ._values import differences, shown

MOST_SLIPS = 4  # that are looked for in one function
_Data = Mapping[str, Any]  # a `Case`, a `Slip` or all of `Exercise.checks`, as the page has them


class Report(NamedTuple):
    kind: str  # "right", "unwritten", "mistake", "wrong", "error", or "ran" where none was checked
    message: str
    details: str = ""


def check(function: Callable[..., object], checks: _Data) -> Report:
    """Compare a function with the reference solution, up to the first case where they differ."""
    if _is_unwritten(function):
        unwritten = f"{checks['function']} has no body yet. Write yours in place of the dots."
        return Report("unwritten", unwritten)
    trials, named, drawn = Trials(checks), checks["cases"], checks["drawn"]
    cases = [*named, *({**drawn, "call": call} for call in drawn["calls"])]
    for case in cases:
        expected, got = trials.expected(case["call"]), trials.outcome(function, case["call"])
        if _faults(got, expected, case):
            break
    else:
        more = f"and so do {len(drawn['calls'])} random inputs"
        return Report("right", f"Right: all {len(named)} checks pass, {more}.")
    if case in named:
        heading = f"Check {named.index(case) + 1} of {len(named)} fails: {case['about']}."
    else:
        heading = f"All {len(named)} checks pass, but a random input fails."
    file = getattr(getattr(function, "__code__", None), "co_filename", READERS_FILE)
    details = _details(case, expected, got, file, is_last=case is cases[-1])
    if got.error and (cause := cause_of(got.error, file)):
        return Report("error", f"{heading} {cause}", details)
    if reply := _typical_mistake(function, trials, checks["slips"], case, cases):
        return Report("mistake", f"{heading} {reply}", details)
    if not got.error and got.returned is None:
        heading += " Your function gave None. Does it end in a return, and not a print?"
    return Report("error" if got.error else "wrong", heading, details)


def run(source: str, checks: str | None = None) -> str:
    """The page's way in: run an editor's text, check it if asked, and give the report as JSON."""
    linecache.cache[READERS_FILE] = (len(source), None, source.splitlines(True), READERS_FILE)
    names: dict[str, Any] = {"__name__": "__main__"}
    try:
        with without_input():
            exec(compile(source, READERS_FILE, "exec", dont_inherit=True), names)
    except BaseException as error:
        message = cause_of(error, READERS_FILE) or "Your code stopped with an error."
        return json.dumps(Report("error", message, own_traceback(error, READERS_FILE)))
    if checks is None:
        return json.dumps(Report("ran", ""))
    wanted = json.loads(checks)
    if not callable(function := names.get(wanted["function"])):
        missing = f"There is no function called {wanted['function']}. Keep the starter's name."
        return json.dumps(Report("error", missing))
    return json.dumps(check(function, wanted))


def _is_unwritten(function: object) -> bool:
    """Whether it only returns None, as a starter does."""
    if not isinstance(function, FunctionType):
        return False
    idle = {("LOAD_CONST", None), ("RETURN_CONST", None), ("RETURN_VALUE", None), ("NOP", None)}
    steps = [(step.opname, step.argval) for step in dis.get_instructions(function)]
    return all(step in idle for step in steps[1:])


def _faults(got: Outcome, expected: Outcome, case: _Data) -> list[str]:
    """The measures in which two outcomes differ. Errors of one type count as alike."""
    if type(got.error) is not type(expected.error):
        return [RESULT]
    places = differences(got.measures, expected.measures, case["tolerance"], case["slack"])
    return list(dict.fromkeys(place[0] if place else RESULT for place in places))


def _typical_mistake(
    function: Callable[..., object],
    trials: Trials,
    slips: Sequence[_Data],
    failed: _Data,
    cases: Sequence[_Data],
) -> str:
    """The reply for the slip that explains a failure, if the function is like it on every case."""

    def agrees(case: _Data, made: Sequence[_Data]) -> bool:
        got = trials.outcome(function, case["call"])
        theirs = trials.outcome(trials.solution([s for s in slips if s in made]), case["call"])
        # The reply speaks of the failing case, so only there must an error be of the same type.
        both_stop = case is not failed and got.error and theirs.error
        return bool(both_stop) or not _faults(got, theirs, case)

    def excuses(case: _Data, slip: _Data) -> bool:
        call = case["call"]
        faults = _faults(trials.outcome(function, call), trials.expected(call), case)
        return bool(slip["where"]) and trials.holds(slip["where"], call, faults=faults)

    def explain(made: list[_Data], loosely: list[_Data], room: int) -> bool:
        """Whether these slips, with at most `room` more, account for all the function does."""
        for case in [failed, *cases]:
            if agrees(case, made) or any(excuses(case, slip) for slip in loosely):
                continue
            return room > 0 and any(
                (agrees(case, [*made, slip]) and explain([*made, slip], loosely, room - 1))
                or (excuses(case, slip) and explain(made, [*loosely, slip], room - 1))
                for slip in slips
            )
        return True

    # A first attempt often has several slips: the one that shows now, and hard cases still to come.
    alike = [slip for slip in slips if agrees(failed, [slip])]
    found = itertools.chain(
        (slip for slip in alike if explain([slip], [], 0)),
        (slip for slip in slips if excuses(failed, slip) and explain([], [slip], 0)),
        (slip for slip in alike if explain([slip], [], MOST_SLIPS - 1)),
    )
    return next((slip["reply"] for slip in found), "")


def _details(case: _Data, expected: Outcome, got: Outcome, file: str, is_last: bool) -> str:
    rows = [("Tried", case["call"])]
    fault = _faults(got, expected, case)[0]
    if fault != RESULT:
        rows += [("Returned", shown(got.returned)), ("Measured", fault)]
    due, value = expected.measures.get(fault), got.measures.get(fault)
    if is_last:
        wanted = "not shown for this last input, so that a table of answers cannot pass"
    elif fault in expected.measures:
        wanted = shown(due)
    else:  # several results are right, and this one could not be measured
        wanted = f"a result such as {shown(expected.returned)}"
    rows += [("Expected", wanted), ("Got", "an error" if got.error else shown(value))]
    if wanted.endswith("…"):
        rows += _first_difference(due, value, case)
    parts = ["\n".join(f"{name + ':':<10}{text}" for name, text in rows)]
    if got.printed:
        parts.append(f"On this input your code printed:\n{got.printed.rstrip()}")
    if got.error:
        parts.append(own_traceback(got.error, file))
    return "\n\n".join(parts)


def _first_difference(expected: Any, got: Any, case: _Data) -> list[tuple[str, str]]:
    """For a result so long that the part which is shown may be right."""
    place = next(differences(expected, got, case["tolerance"], case["slack"]), [])
    for key in place:
        expected, got = expected[key], got[key]
    entry = "".join(f"[{key!r}]" for key in place)
    return [("Differs", f"{entry} should be {shown(expected)}, not {shown(got)}")] if place else []
