"""Builds the article for a DataFrame, and reads it back as a reader would."""

import json
import re

import numpy as np
import pandas as pd
from bs4 import BeautifulSoup


class Report:
    def __init__(self, project, data, **keys):
        data.to_csv(project.root / "table.csv", index=False)
        project.write("config.yaml", json.dumps({"analyses": {"fit": {"dataset": "table.csv", **keys}}}))
        project.build()
        self.folder = project.site / "reports/fit"
        self.html = project.read("reports/fit/index.html")
        self.page = BeautifulSoup(self.html, "html.parser")

    def text(self, section=None):
        """The prose, without figures' insides, code and TeX."""
        part = self.page.find(id=section).find_parent("section") if section else self.page.main
        part = BeautifulSoup(str(part), "html.parser")
        for hidden in part.select("svg, pre, script, annotation, .anchor"):
            hidden.decompose()
        for cell in part.select("th, td, dt, dd, li"):
            cell.append(" ")
        return " ".join(part.get_text().split())

    def figures(self):
        return [figure["data-kind"] for figure in self.page.select("figure")]


def number(text):
    """A number as the prose prints it."""
    plain = text.replace(",", "").replace("−", "-").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return float(re.sub(r" × 10", "e", plain))


def varied_table(n=90, seed=3):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "x": random.uniform(1, 30, n).round(2),
            "z": random.normal(50, 8, n).round(1),
            "soil": np.resize(["clay", "loam", "sand"], n),
            "shaded": random.random(n) < 0.5,
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 900, n), "D"),
            "w": random.integers(1, 5, n),
        }
    )
    slopes = table.soil.map({"clay": 1.0, "loam": 2.0, "sand": -0.5})
    return table.assign(y=(60 + slopes * table.x + 0.3 * table.z + random.normal(0, 3, n)).round(2))
