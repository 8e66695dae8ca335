"""One HTML page of results, with replays, that opens offline."""

from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report

__all__ = ["Report", "build_report"]
