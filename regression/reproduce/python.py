"""The Python code, with pandas and statsmodels."""

import re
from collections.abc import Iterator
from keyword import iskeyword

import numpy as np

from regression.formula import Call, Parentheses
from regression.model import Part
from regression.reproduce.python_expressions import PythonWriter, bare, literal
from regression.reproduce.recipe import Recipe
from regression.reproduce.table import is_neutralised, is_whole, neutralised

# Past these condition numbers, statsmodels' default method loses digits, and then its guess at the rank fails.
_TOO_HARD_FOR_PSEUDOINVERSE = 1e7
_TOO_HARD_FOR_RANK = 1e11

_POLY = '''

def poly(x, centres, norms):
    """R's orthogonal polynomials, from the constants of their recurrence."""
    basis = [0 * x, 0 * x + 1]
    for k, centre in enumerate(centres):
        basis.append((x - centre) * basis[-1] - norms[k] / norms[k - 1] * basis[-2])
    return [column / norm**0.5 for column, norm in zip(basis[1:], norms)]

'''


def python_code(recipe: Recipe, file_name: str) -> str:
    fit = recipe.fit
    condition = float(np.linalg.cond(fit.solution.triangle))
    if condition < _TOO_HARD_FOR_PSEUDOINVERSE and _is_plain(recipe):
        lines = _with_formula(recipe, file_name)
    else:
        lines = _with_matrix(recipe, file_name, condition)
    alpha = "" if fit.level == 0.95 else f"alpha={1 - fit.level:.12g}"
    return "\n".join([*lines, f"print(fit.summary({alpha}))", ""])


def _is_plain(recipe: Recipe) -> bool:
    """Whether the formula means the same to statsmodels, which runs it as code: a sum of plainly named columns."""
    fit = recipe.fit
    for node, variable in fit.frame.variables.items():
        name = recipe.header_name(node)
        if not name or not re.fullmatch(r"[A-Za-z][\w.]*", name, re.ASCII) or iskeyword(name) or name == "Q":
            return False
        if variable.kind != "number" and (variable not in fit.variables or variable.is_date):
            return False
        if list(variable.levels) != sorted(variable.levels):
            return False
    main_effects = all(len(term.variables) == 1 for term in fit.terms)
    return main_effects and not recipe.mistakable_texts and fit.has_intercept and fit.rank == len(fit.columns)


def _with_formula(recipe: Recipe, file_name: str) -> list[str]:
    fit = recipe.fit
    names = [variable.columns[0] for variable in (fit.outcome, *fit.variables)]
    y, *xs = (f"Q('{name}')" if "." in name else name for name in names)
    formula = literal(f"{y} ~ {' + '.join(xs) or '1'}")
    if fit.frame.weights:
        model = f"wls({formula}, data, weights={PythonWriter(recipe).value(fit.frame.weights)})"
    else:
        model = f"ols({formula}, data)"
    lines = [*_reading(recipe, file_name), f"fit = smf.{model}.fit()"]
    return [*_imports(lines), "import statsmodels.formula.api as smf", "", *lines]


def _imports(lines: list[str]) -> list[str]:
    return ["import numpy as np"] * any("np." in line for line in lines) + ["import pandas as pd"]


def _with_matrix(recipe: Recipe, file_name: str, condition: float) -> list[str]:
    """The design column by column, which gives R's names, order and baselines."""
    fit, writer = recipe.fit, PythonWriter(recipe)
    lines = list(_reading(recipe, file_name))
    bases: dict[str, str] = {}
    columns: dict[str, str] = {}
    for place in fit.solution.kept:
        column = fit.columns[place]
        name = column.name
        while name in columns:
            name += "'"
        factors = [_part(part, writer, bases) for part in column.parts] or ["1"]
        columns[name] = " * ".join(factors) if len(factors) > 1 else bare(factors[0])
    lines += [f"{name} = {code}" for code, name in bases.items()]
    if fit.rank < len(fit.columns):
        lines.append("# Columns that the earlier ones explain are left out, as R leaves them out.")
    lines += ["X = pd.DataFrame({", *(f"    {literal(name)}: {code}," for name, code in columns.items())]
    lines.append("}, index=data.index).astype(float)")
    sides = [writer.number(node) for node in (fit.formula.response, *fit.frame.expansion.offsets)]
    lines.append(f"y = {' - '.join(sides) if len(sides) > 1 else bare(sides[0])}")

    options = f", weights={bare(writer.number(fit.frame.weights))}" if fit.frame.weights else ""
    options += "" if fit.has_intercept else ", hasconst=False"
    lines.append(f"model = sm.{'WLS' if fit.is_weighted else 'OLS'}(y, X{options})")
    if condition > _TOO_HARD_FOR_RANK:
        lines.append(
            f"model.df_model, model.df_resid = {fit.df_model}, {fit.df_residual}  # it would guess these wrong"
        )
    lines.append('fit = model.fit(method="qr")')
    return [*_imports(lines), "import statsmodels.api as sm", _POLY if bases else "", *lines]


def _reading(recipe: Recipe, file_name: str) -> Iterator[str]:
    # Whole numbers are read as integers, which wrap round when they overflow and cannot take a negative power.
    may_overflow = recipe.mentions("*", "^", "poly") or np.abs(recipe.fit.solution.triangle).max() > 1e18
    arguments = [literal(file_name)]
    if texts := recipe.mistakable_texts:
        headings = list(map(neutralised, texts)) if recipe.is_published else texts
        arguments.append(f"dtype=dict.fromkeys({literal(headings)}, str)")
    if recipe.missing_marks:
        arguments.append(f"keep_default_na=False, na_values={literal(recipe.missing_marks)}")
    yield f"data = pd.read_csv({', '.join(arguments)})"
    if recipe.is_published and any(map(is_neutralised, recipe.read)):
        yield 'data.columns = data.columns.str.removeprefix("\'")'
    for name, values in recipe.read.items():
        column = f"data[{literal(name)}]"
        if values.kind == "date":
            yield f'{column} = (pd.to_datetime({column}) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)'
        elif recipe.is_published and any(map(is_neutralised, values.levels)):
            yield f'{column} = {column}.str.removeprefix("\'")'
        elif (may_overflow and is_whole(values)) or (values.kind == "logical" and values.has_gaps):
            yield f"{column} = {column}.astype(float)"
    tests = [PythonWriter(recipe.before_picking).holds(node) for node in recipe.conditions]
    if len(recipe.rows) > recipe.fit.n and recipe.fit.frame.weights:
        tests.append(f"({PythonWriter(recipe).number(recipe.fit.frame.weights)} > 0)")
    if tests:
        yield f"data = data[{' & '.join(tests) if len(tests) > 1 else bare(tests[0])}]"


def _part(part: Part, writer: PythonWriter, bases: dict[str, str]) -> str:
    """`bases` gathers each orthogonal polynomial's code, with the name that it is given."""
    node = part.variable.expression
    if part.level is not None:
        return writer.has_level(node, [part.level])
    while isinstance(node, Parentheses) or (isinstance(node, Call) and node.function == "I"):
        node = node.inner if isinstance(node, Parentheses) else node.values[0]
    if not isinstance(node, Call) or node.function != "poly":
        return writer.number(node)
    x = writer.number(node.arguments["x"])
    if basis := writer.recipe.learned.get(node):
        code = f"poly({bare(x)}, {literal(basis.centres)}, {literal(basis.norms)})"
        return f"{bases.setdefault(code, f'basis{len(bases) + 1}')}[{part.index + 1}]"
    return f"({x} ** {part.index + 1})" if part.index else x
