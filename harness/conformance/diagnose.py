"""From failing cases to their causes, root causes first.

A deviation is named only if the reference, changed by it, gives every answer that the port gave to the
operation's valid inputs. Replies to invalid input, and faults of the process, are described as seen.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations

from harness.conformance.observed import fault_causes, rejection_causes
from harness.conformance.reproduce import misfits, reproduced, reproduces_all
from harness.conformance.result import Cause, Outcome
from harness.operations import DEVIATIONS, OPERATIONS, upstream
from harness.operations.deviation import Deviation
from harness.protocol.messages import Reply

Combination = tuple[Deviation, ...]

_CLUES = 4  # answers that a combination misses, from which the next deviation is guessed
_EFFORT = 10_000  # small answers that the search for a larger combination may compute
_EVIDENCE = 10  # wrong answers that a deviation which leaves a choice must account for: a few fit by chance


def diagnose(by_operation: dict[str, list[Outcome]]) -> list[Cause]:
    causes = fault_causes([outcome for outcomes in by_operation.values() for outcome in outcomes])
    answered = {
        name: replied
        for name in dict.fromkeys([*OPERATIONS, *by_operation])
        if (replied := [o for o in by_operation.get(name, ()) if o.reply and not o.reply.is_fault])
    }
    wrong_answers: list[Cause] = []
    wrong_rejections: list[Cause] = []
    for name, outcomes in answered.items():
        parents = upstream(name) if name in OPERATIONS else []
        valid = [outcome for outcome in outcomes if not outcome.case.rejected]
        if any(outcome.difference for outcome in valid):
            roots = [cause for cause in wrong_answers if cause.operation in parents]
            wrong_answers += _explain(name, valid, roots, parents, [p for p in parents if p not in answered])
        own = [DEVIATIONS[c.deviation] for c in wrong_answers if c.deviation and c.operation in (name, *parents)]
        for cause in rejection_causes(name, [outcome for outcome in outcomes if outcome.case.rejected], own):
            root = next(
                (c for c in wrong_rejections if c.deviation == cause.deviation and c.operation in parents), None
            )
            if root:
                root.followers += cause.failures
            else:
                wrong_rejections.append(cause)
    return causes + wrong_answers + wrong_rejections


def _explain(
    name: str, outcomes: list[Outcome], roots: list[Cause], parents: list[str], untested: list[str]
) -> list[Cause]:
    """The operation's own causes. Failures that an upstream cause accounts for become its followers."""
    # Small failures come first, so that a wrong guess is dropped at once.
    outcomes = sorted(outcomes, key=lambda outcome: _cost(outcome) / (5 if outcome.difference else 1))
    failures = [outcome for outcome in outcomes if outcome.difference]
    inherited = tuple(dict.fromkeys(DEVIATIONS[root.deviation] for root in roots if root.deviation))
    # A port can have one generator right and another wrong.
    affected = {outcome.case.generator for outcome in failures}
    scopes = [outcomes, [outcome for outcome in outcomes if outcome.case.generator in affected]]
    for scope in scopes[: 1 + (len(scopes[1]) < len(outcomes))]:
        for stage in _stages(inherited, _deviations([name]), _deviations(untested), _deviations(parents), scope):
            if fits := [combination for combination in stage if _holds(combination, scope)]:
                return _named(name, failures, fits, roots)
    if root := _presumed_root(roots, inherited, failures):
        root.followers += failures
        return []
    return [Cause(operation=name, summary=_unexplained(failures), failures=failures)]


def _cost(outcome: Outcome) -> float:
    """Roughly the work of computing its answer, where 1 is that of a small case."""
    case = outcome.case
    return 1 + (len(case.args) + len(case.expected)) / (25 if "deep" in case.tags else 500)


def _holds(combination: Combination, outcomes: list[Outcome]) -> bool:
    """`reproduces_all`, moving a counterexample forward: it is likely to refute the next guess too."""
    for position in misfits(combination, outcomes, 1):
        outcomes.insert(min(position, 8), outcomes.pop(position))  # it may be slow: the smallest stay first
        return False
    return any(reproduces_all(combination, [outcome]) for outcome in outcomes if outcome.difference)


def _deviations(operations: Sequence[str]) -> list[Deviation]:
    return list(dict.fromkeys(d for name in operations if name in OPERATIONS for d in OPERATIONS[name].deviations))


def _stages(
    inherited: Combination,
    own: list[Deviation],
    untested: list[Deviation],
    others: list[Deviation],
    outcomes: list[Outcome],
) -> Iterator[list[Combination]]:
    """Hypotheses, the simplest first: what upstream is known to do, then one fault more, two, three, any."""
    bases = [base for size in range(len(inherited), -1, -1) for base in combinations(inherited, size)][:16]
    likely = [d for d in dict.fromkeys(own + untested) if d not in inherited and not d.leaves_choice]
    loose = [d for d in dict.fromkeys(own + others) if d not in inherited and d.leaves_choice]
    failures = [outcome for outcome in outcomes if outcome.difference]
    yield from ([base] for base in bases if base)
    for extra in (likely, [d for d in others if d not in (*likely, *loose, *inherited)]):
        yield from ([(*base, d) for d in extra] for base in bases)
    yield [(*inherited, *pair) for pair in combinations(likely, 2)]
    if len(own) <= 20:
        yield [(*inherited, *triple) for triple in combinations([d for d in own if d in likely], 3)]
    if found := _assembled(inherited, likely + loose * (len(failures) >= _EVIDENCE), outcomes):
        found = _tightened(found, likely, outcomes)
        if all(len(_needing(d, found, failures)) >= _EVIDENCE for d in found if d in loose):
            yield [found]


def _assembled(start: Combination, pool: list[Deviation], outcomes: list[Outcome]) -> Combination | None:
    """Best-first search: extend the combination that gets furthest by what mends one of its misses."""
    outcomes = sorted(outcomes, key=_cost)
    queue: list[tuple[int, int, int, list[int], Combination]] = []
    seen: set[frozenset[Deviation]] = set()
    effort, fresh = 0.0, [start]
    while effort < _EFFORT:
        for combination in fresh:
            missed = misfits(combination, outcomes, _CLUES)
            if not missed:
                return combination
            reach = missed[-1] if len(missed) == _CLUES else len(outcomes)
            effort += sum(map(_cost, outcomes[:reach]))
            seen.add(frozenset(combination))
            heappush(queue, (-reach, len(missed), len(seen), missed, combination))
        if not queue:
            break
        *_, missed, best = heappop(queue)
        clues = [outcomes[position] for position in missed]
        extended = [(*best, d) for d in pool if frozenset((*best, d)) not in seen]
        effort += len(extended) * sum(map(_cost, clues))
        fresh = [combination for combination in extended if effort < _EFFORT and any(reproduced(combination, clues))]
    return None


def _tightened(found: Combination, strict: list[Deviation], outcomes: list[Outcome]) -> Combination:
    """Drop needless deviations, and swap one that leaves a choice for a strict one that fits too."""
    for deviation in found:
        rest = tuple(other for other in found if other is not deviation)
        trials = [rest, *((*rest, d) for d in strict if deviation.leaves_choice and d not in rest)]
        found = next((trial for trial in trials if reproduces_all(trial, outcomes)), found)
    return found


def _needing(deviation: Deviation, combination: Combination, failures: list[Outcome]) -> set[str]:
    """The ids of the failures that the rest of the combination does not reproduce."""
    rest = [other for other in combination if other is not deviation]
    return {o.case.id for o, fit in zip(failures, reproduced(rest, failures), strict=True) if not fit}


def _named(name: str, failures: list[Outcome], fits: list[Combination], roots: list[Cause]) -> list[Cause]:
    chosen, causes = fits[0], []
    unassigned = failures
    for deviation in sorted(chosen, key=lambda d: d.name not in {root.deviation for root in roots}, reverse=True):
        needs_it = _needing(deviation, chosen, failures)
        share = [outcome for outcome in unassigned if outcome.case.id in needs_it]
        unassigned = [outcome for outcome in unassigned if outcome.case.id not in needs_it]
        if root := next((root for root in roots if root.deviation == deviation.name), None):
            root.followers += share
            continue
        causes.append(
            Cause(
                operation=name,
                deviation=deviation.name,
                alternatives=list(
                    dict.fromkeys(d.name for f in fits if deviation not in f for d in f if d not in chosen)
                ),
                summary=deviation.summary,
                fix=deviation.fix,
                failures=share or [outcome for outcome in failures if outcome.case.id in needs_it] or failures,
            )
        )
    if causes:
        causes[0].failures += [outcome for outcome in unassigned if outcome not in causes[0].failures]
    else:
        next(root for root in roots if root.deviation == chosen[0].name).followers += unassigned
    return causes


def _presumed_root(roots: list[Cause], inherited: Combination, failures: list[Outcome]) -> Cause | None:
    """An upstream cause that is itself unexplained, or that breaks every one of these cases anyway."""
    if unexplained := next((root for root in roots if not root.deviation), None):
        return unexplained
    return roots[0] if roots and not any(reproduced(inherited, map(_as_if_right, failures))) else None


def _as_if_right(outcome: Outcome) -> Outcome:
    return Outcome(outcome.case, "passed", Reply("result", outcome.case.expected))


def _unexplained(failures: list[Outcome]) -> str:
    summary = "Unexplained: no named deviation reproduces these answers."
    if note := next((o.difference.note for o in failures if o.difference and o.difference.note), ""):
        summary += f" Among them: {note}."
    if len(hunted := {outcome.case.hunts for outcome in failures}) == 1 and all(hunted):
        summary += f" Only cases designed for this fail: {hunted.pop()}."
    if all(outcome.reply and outcome.reply.kind != "result" for outcome in failures):
        summary += " Every one is valid input that the port refuses."
    return summary
