"""Everything that an article needs, from one fit."""

import numpy as np

from regression.analysis import comparison, data, effects, groups, model, predictions
from regression.analysis.fitting import by_own_spelling, fit_model
from regression.data import Table
from regression.errors import located
from regression.figures import Scene, draw_all
from regression.figures.correlation import correlation_of
from regression.figures.fit import main_plot
from regression.figures.scene import title
from regression.figures.thumbnail import thumbnail
from regression.findings import Finding
from regression.formula import Call
from regression.model import column_or_expression, evaluate
from regression.project.specs import AnalysisSpec
from regression.reproduce import Reproduction
from regression.results import Analysis, Check, Code, Quantity
from regression.study import Naming, Study
from regression.study.predictors import in_rows_used


def analyse(spec: AnalysisSpec, table: Table, card: bool) -> Analysis:
    fitted = fit_model(spec, table)
    table = fitted.table
    naming = Naming(table, by_own_spelling(spec.labels, table), by_own_spelling(spec.units, table))
    study = Study(fitted.fit, table, naming)
    with located(spec.place("group")):
        by_group, grouping = groups.split(study, spec.group) if spec.group else (None, None)
    with located(spec.place("predict")):
        predicted, new_rows = predictions.at(study, spec.predict) if spec.predict else (None, None)
    with located(spec.place("compare")):
        compared = comparison.side_by_side(study, spec) if spec.compare else None
    scene = Scene(
        study,
        fitted.checks,
        labels=table.text(spec.row_label).to_numpy() if spec.row_label else None,
        order=_order(study, spec.order) if spec.order else None,
        grouping=grouping,
        new_rows=new_rows,
    )
    figures = draw_all(scene)
    return Analysis(
        data=data.describe(study),
        model=model.describe(study, fitted.summary_pieces),
        effects=effects.describe(study),
        baseline=effects.baseline(study),
        checks={name: _check(finding, scene) for name, finding in fitted.checks.items()},
        sums=model.sums(scene),
        correlation=correlation_of(study) if study.is_simple else None,
        groups=by_group,
        predictions=predicted,
        comparison=compared,
        code=_code(study, spec),
        figures=figures,
        shown=data.shown_rows(scene),
        published=fitted.to_dict(),
        thumbnail=thumbnail(figures["fit"].panels[0]),
        card=main_plot(scene).card() if card else None,
    )


def _order(study: Study, text: str) -> tuple[Quantity, np.ndarray]:
    node = column_or_expression(text, study.table)
    return study.naming.expression(node), in_rows_used(evaluate(node, study.table), study.fit).data


def _check(finding: Finding, scene: Scene) -> Check:
    return Check(finding, _subject(finding, scene), tuple(map(scene.name, scene.suspect[1:])) if finding.row else ())


def _subject(finding: Finding, scene: Scene) -> str | None:
    study = scene.study
    if finding.row:
        return scene.name(int(np.searchsorted(study.fit.rows, finding.row.position)))
    variable = next((each for each in study.fit.variables if each.label == finding.along), None)
    if variable is None:
        return None
    # A bend is a bend on any scale, but "grows with" must keep the direction of what was tested.
    is_rising = isinstance(variable.expression, Call) and variable.expression.function in ("poly", "scale")
    if len(variable.columns) == 1 and (is_rising or finding.test == "added_powers"):
        return study.naming.column(variable.columns[0]).label
    return study.naming.expression(variable.expression).label


def _code(study: Study, spec: AnalysisSpec) -> Code:
    columns = (*study.fit.outcome.columns, *study.fit.predictors)
    titles = {name: title(study.naming.column(name)) for name in columns}
    file = f"{study.table.stem.lstrip('._') or 'data'}.csv"  # GitHub Pages may hide names that start so
    code = Reproduction(study.fit, study.table, file, titles, spec.group, spec.publish_data)
    csv = code.csv().encode() if spec.publish_data else None
    return Code(code.r, code.python, file, code.columns, code.reads_source, csv)
