"""Run the core's tests against each mutant that mutmut makes. See CONTRIBUTING.md.

`mutmut run` sends every call through a trampoline, which slows the uncompiled kernel many times
over, and it switches a mutant on only after import. So mutmut makes the mutants and
`mutate_trials` runs them.

No code and no kind of mutation is switched off. The likeliest tests run first, without those that
are marked `once` or take over a second under the profiler. A mutant times out when a test takes
five times its usual CPU time and a second more. Results are kept in `build/mutate`.
"""

import argparse
import difflib
import hashlib
import json
import os
import sys
from collections import Counter
from pathlib import Path

import libcst
import mutate_trials
from mutmut.mutation.file_mutation import create_mutations

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ["_model", "_engine", "_kernel", "variants"]
RECORDS = ROOT / "build/mutate"
TARGET = 0.95


def digest(text):
    """Return a short name for a text."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def load(name):
    """Return what an earlier run saved under a name, if anything."""
    path = RECORDS / f"{name}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def save(name, record):
    """Keep a record for later runs."""
    RECORDS.mkdir(parents=True, exist_ok=True)
    (RECORDS / f"{name}.json").write_text(json.dumps(record))


def mutants_of(path):
    """Return a file's mutants. As in `mutmut run`, only functions and methods have any."""
    source = path.read_text()
    if mutants := load(f"mutants-{digest(source)}"):
        return mutants
    module, mutations, _, _ = create_mutations(str(path), source)
    classes = [node for node in module.body if isinstance(node, libcst.ClassDef)]
    owners = {member: f"{node.name.value}." for node in classes for member in node.body.body}
    dotted = ".".join(path.relative_to("src").with_suffix("").parts).removesuffix(".__init__")
    mutants, numbers, start = [], Counter(), 0
    for mutation in mutations:
        node = mutation.contained_by_top_level_function
        if not isinstance(node, libcst.FunctionDef):
            continue
        changed = node.deep_replace(mutation.original_node, mutation.mutated_node)
        blocks = [libcst.IndentedBlock([n]) if node in owners else n for n in (node, changed)]
        old, new = (module.code_for_node(block).lstrip() for block in blocks)
        function = f"{dotted}:{owners.get(node, '')}{node.name.value}"
        numbers[function] += 1
        if numbers[function] == 1:  # Two classes may have the same method, word for word.
            start = source.index(old, start + 1)
        mutants.append(
            {
                "name": f"{function}#{numbers[function]}",
                "key": digest(function + old + new),
                "function": function,
                "path": str(path),
                "start": start,
                "old": old,
                "new": new,
                "in_signature": not node.params.deep_equals(changed.params),
            }
        )
    save(f"mutants-{digest(source)}", mutants)
    return mutants


def tests_for(mutant, survey, passed, kills, seconds):
    """Choose `seconds` of tests: last time's killer, then the untried, then the likeliest."""
    function = mutant["function"]

    def rank(test):
        promise = 1 + kills[test] ** 0.5 + 100 * kills[function, test]
        is_indirect = function not in survey[test]["calls"]
        was_passed = survey[test]["version"] in passed
        return not kills[mutant["key"], test], was_passed, is_indirect, cost(test) / promise

    def cost(test):
        return survey[test]["seconds"] + 0.001

    everywhere = function in mutate_trials.CALLED_AT_IMPORT
    able = [test for test in survey if everywhere or function in survey[test]["calls"]]
    chosen = {}
    for test in sorted(able, key=rank):
        if seconds > 0:
            chosen[test] = cost(test)
            seconds -= cost(test)
    return chosen


def surveyed(items, reuse):
    """Return the time and the calls of each test that is quick enough to use."""
    known = load("survey") if reuse else {}
    versions = {test: digest(test + item.path.read_text()) for test, item in items.items()}
    stale = [test for test in items if known.get(test, {}).get("version") != versions[test]]
    calls = {test: mutate_trials.calls_of(items[test]) for test in stale}
    times = mutate_trials.times_of([items[test] for test in stale if calls[test]])
    for test in stale:
        known[test] = {"version": versions[test], "calls": calls[test], "seconds": times.get(test)}
    save("survey", known)
    usable = [test for test in items if known[test]["calls"]]
    return {test: known[test] | {"calls": set(known[test]["calls"])} for test in usable}


def run(mutants, results, items, options):
    """Try each mutant, and put the verdicts in `results`."""
    survey = surveyed(items, reuse=options.survivors)
    kills = Counter()

    def credit(mutant):
        if test := results.get(mutant["key"], {}).get("by"):
            kills.update([test, (mutant["function"], test), (mutant["key"], test)])

    for mutant in mutants:
        credit(mutant)
    for number, mutant in enumerate(mutants, 1):
        before = results.get(mutant["key"], {})
        if options.survivors and before.get("by"):
            continue
        passed = set(before.get("passed", ()))
        tests = tests_for(mutant, survey, passed, kills, options.seconds)
        verdict, test = mutate_trials.trial(mutant, tests, items)
        passed.update(survey[name]["version"] for name in tests)
        passed = sorted(passed) if verdict == "survived" else []
        results[mutant["key"]] = {"verdict": verdict, "by": test, "passed": passed}
        credit(mutant)
        if number % 100 == 0:
            save("results", results)
            print(f"{number} of {len(mutants)}", file=sys.stderr)
    save("results", results)


def report(mutants, results):
    """Print each survivor and the counts, and return the share that was caught."""
    counts = {package: Counter() for package in [*PACKAGES, "all"]}
    for mutant in mutants:
        verdict = results.get(mutant["key"], {}).get("verdict", "not run")
        counts[mutant["function"].split(":")[0].split(".")[1]][verdict] += 1
        counts["all"][verdict] += 1
        if verdict == "survived":
            print(mutant["name"].removeprefix("qwirkle_rules."))
            for line in difflib.ndiff(mutant["old"].splitlines(), mutant["new"].splitlines()):
                if line[0] in "-+":
                    print(f"  {line[0]} {line[1:].strip()}")
    for package, count in counts.items():
        if count:
            print(f"{package}:", ", ".join(f"{n} {verdict}" for verdict, n in count.most_common()))
    return (counts["all"]["killed"] + counts["all"]["timed out"]) / len(mutants)


def main():
    """Run the command, and say whether it fell short of the target."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="only mutants whose names contain one of these")
    parser.add_argument("--survivors", action="store_true", help="skip mutants already caught")
    parser.add_argument("--report", action="store_true", help="run nothing; show the last results")
    parser.add_argument("--seconds", type=float, default=10, help="of tests for each mutant")
    options = parser.parse_args()
    os.chdir(ROOT)
    paths = [p for name in PACKAGES for p in sorted(Path("src/qwirkle_rules", name).glob("*.py"))]
    mutants = [mutant for path in paths for mutant in mutants_of(path)]
    mutants = [m for m in mutants if any(name in m["name"] for name in options.names or [""])]
    if not mutants:
        parser.error("no mutant has such a name")
    results = load("results")
    if not options.report:
        mutate_trials.with_tests(lambda items: run(mutants, results, items, options))
    caught = report(mutants, results)
    print(f"Caught {caught:.1%} of {len(mutants)} mutants.")
    return caught < TARGET


if __name__ == "__main__":
    sys.exit(main())
