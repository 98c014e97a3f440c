"""The plugin with which assay lists and runs pytest's cases."""

from __future__ import annotations

from typing import Any, Iterator

import assay_cases
import pytest


class Driver:
    def __init__(self) -> None:
        self._skipped_modules: list[str] = []

    def pytest_collectreport(self, report: Any) -> None:
        if report.skipped:
            self._skipped_modules.append(report.nodeid)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: Any) -> Iterator[None]:
        self._session = session
        positions = {item.nodeid: at for at, item in enumerate(session.items)}
        if assay_cases.stops_at_failure:  # To quote the source takes longer than most cases.
            for item in session.items:
                item.repr_failure = lambda failure: failure.exconly()
        self._run = assay_cases.Run()
        if self._run.only_lists:
            self._list()
        else:
            self._choose(positions)
        yield
        self._run.end(is_sound=not session.testsfailed)

    def _list(self) -> None:
        for name in self._skipped_modules:
            self._run.log("listed", name)
        for item in self._session.items:
            self._run.log("disabled" if item.get_closest_marker("skip") else "listed", item.nodeid)
        self._session.items = []

    def _choose(self, positions: dict[str, int]) -> None:
        for name in self._skipped_modules:
            self._run.log("skipped", name)
        # A fork pays for each object that it touches, so it leaves the other items alone, and
        # keeps them alive: to free them would touch them.
        self._all_items = items = self._session.items
        if self._run.chosen is not None:
            chosen = sorted(positions[name] for name in self._run.chosen if name in positions)
            self._session.items = [items[at] for at in chosen]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._run.log("began", nodeid)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            self._run.log("failed", report.nodeid, str(crash.message if crash else report.longrepr))
            if assay_cases.stops_at_failure:
                self._session.shouldfail = "a case has failed"
        elif report.skipped and not hasattr(report, "wasxfail"):
            self._run.log("skipped", report.nodeid, str(report.longrepr[-1]))
        elif report.when == "teardown":
            self._run.log("passed", report.nodeid)


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config: Any) -> Iterator[None]:
    if assay_cases.is_asked:
        config.pluginmanager.register(Driver())
        if hasattr(config.option, "numprocesses"):  # assay has workers of its own.
            config.option.numprocesses = 0
    yield
