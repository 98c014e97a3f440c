"""Stands before `-m unittest …`, or before a script that calls `unittest.main`."""

from __future__ import annotations

import os
import runpy
import sys
import unittest
from typing import Any, Iterator

import assay_cases


def _name_of(test: Any) -> str:
    name: str = getattr(test, "test_case", test).id()  # A subtest counts as its test.
    return name.replace("__main__.", "")


def _cases_in(suite: Any) -> Iterator[unittest.TestCase]:
    if isinstance(suite, unittest.TestSuite):
        for part in suite:
            yield from _cases_in(part)
    else:
        yield suite


def _skip_for_good(reason: Any) -> Any:
    """In place of `unittest.skip`, which leaves nothing to tell it from `skipIf`."""

    def marked(test: Any) -> Any:
        test.assay_disabled = True
        return test

    skip = unittest.case.skip(reason)
    return marked(skip) if callable(reason) else lambda test: marked(skip(test))


def _is_disabled(case: Any) -> bool:
    method = getattr(case, case.id().rpartition(".")[2], None)
    return hasattr(case, "assay_disabled") or hasattr(method, "assay_disabled")


class LoggedResult(unittest.TextTestResult):
    run: assay_cases.Run
    names: list[str]

    def _log_failure(self, test: Any, error: Any) -> None:
        self.run.log("failed", _name_of(test), f"{error[0].__name__}: {error[1]}")

    def startTest(self, test: Any) -> None:
        self.run.log("began", _name_of(test))
        super().startTest(test)

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        self.run.log("passed", _name_of(test))

    def addFailure(self, test: Any, err: Any) -> None:
        self._log_failure(test, err)
        super().addFailure(test, err)

    def addError(self, test: Any, err: Any) -> None:
        self._log_failure(test, err)
        super().addError(test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self._log_failure(test, err)
        super().addSubTest(test, subtest, err)

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.run.log("failed", _name_of(test), "it passed, though it is expected to fail")
        super().addUnexpectedSuccess(test)

    def addSkip(self, test: Any, reason: str) -> None:
        # A fixture's skip comes as "setUpClass (module.Class)", and holds for all cases in that.
        own = _name_of(test)
        scope = own.partition(" (")[2].rstrip(")")
        for name in self.names:
            if name == own or scope == "__main__" or name.startswith(scope + "."):
                self.run.log("skipped", name, reason)
        super().addSkip(test, reason)

    def stopTestRun(self) -> None:
        super().stopTestRun()
        self.run.end(self.wasSuccessful())


def _run_chosen(program: Any) -> None:
    setattr(unittest.TestProgram, "runTests", _run_tests)
    if program.testRunner is None:  # A runner of the project's own tells nothing case by case.
        run = LoggedResult.run = assay_cases.Run()
        cases = list(_cases_in(program.test))
        if run.chosen is not None:
            cases = [case for case in cases if _name_of(case) in run.chosen]
        LoggedResult.names = [_name_of(case) for case in cases]
        for case in cases if run.only_lists else cases[:0]:
            run.log("disabled" if _is_disabled(case) else "listed", _name_of(case))
        program.test = unittest.TestSuite(cases[:0] if run.only_lists else cases)
        program.failfast = program.failfast or assay_cases.stops_at_failure
        setattr(unittest.TextTestRunner, "resultclass", LoggedResult)
    _run_tests(program)


_run_tests = unittest.TestProgram.runTests

if __name__ == "__main__":
    setattr(unittest.TestProgram, "runTests", _run_chosen)
    setattr(unittest, "skip", _skip_for_good)
    if sys.argv[1] == "-m":
        del sys.argv[:2]
        runpy.run_module("unittest", run_name="__main__", alter_sys=True)
    else:
        del sys.argv[0]
        sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
        runpy.run_path(sys.argv[0], run_name="__main__")
