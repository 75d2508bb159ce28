"""A ggplot2 figure that suits the model."""

from collections.abc import Mapping

from regression.formula import Call, Expression, Name, deparse
from regression.formula.deparse import quoted
from regression.reproduce.r_expressions import RWriter
from regression.reproduce.recipe import Recipe


def ggplot_code(recipe: Recipe, data: str, model: str, labels: Mapping[str, str]) -> str:
    fit, writer = recipe.fit, RWriter(recipe)
    factors = [variable.expression for variable in fit.variables if variable.is_factor]
    others = [variable for variable in fit.frame.variables.values() if not variable.is_factor]
    on_right = [*fit.frame.expansion.offsets, *(variable.expression for variable in fit.variables)]
    numeric = list(dict.fromkeys(name for each in others if each.expression in on_right for name in each.columns))

    def title(node: Expression) -> str:
        name = recipe.header_name(node) or (node.name if isinstance(node, Name) else deparse(node))
        return labels.get(name, name)

    def discrete(node: Expression) -> str:
        written = writer.expression(node)
        is_discrete = recipe.sample(node).kind in ("factor", "logical")
        return deparse(written if is_discrete else Call("factor", (written,), (None,)))

    y = deparse(writer.number(fit.formula.response))
    colour = recipe.group
    before = ""
    if len(numeric) == 1 and len(factors) <= 1:
        x, x_title = deparse(Name(numeric[0])), title(Name(numeric[0]))
        if recipe.columns[numeric[0]].kind == "logical":
            x = f"as.numeric({x})"
        if factors and not colour:
            colour = factors[0]
            layers = ["geom_point()", f"geom_line(aes(y = fitted({model})))"]
        else:
            layers = ["geom_point()", _smooth(recipe, writer)]
    elif len(factors) == 1 and not numeric:
        x, x_title = discrete(factors[0]), title(factors[0])
        band = recipe.unused_name("band")
        before = f'{band} <- predict({model}, interval = "confidence"{_level(recipe)})\n'
        means = f'aes(y = {band}[, "fit"], ymin = {band}[, "lwr"], ymax = {band}[, "upr"])'
        layers = ["geom_jitter(width = 0.15, height = 0, alpha = 0.4)", f'geom_pointrange({means}, colour = "black")']
    elif fit.terms:
        x, x_title = f"fitted({model})", "Fitted value"
        layers = ["geom_point()", "geom_abline()"]
    else:
        x, x_title = '""', ""
        layers = ["geom_jitter(width = 0.15, height = 0)", f"geom_hline(yintercept = coef({model}))"]

    mapping = {"x": x, "y": y}
    titles = {"x": x_title, "y": title(fit.formula.response)}
    if colour:
        mapping["colour"], titles["colour"] = discrete(colour), title(colour)
    first = f"ggplot({data}, aes({', '.join(f'{name} = {value}' for name, value in mapping.items())}))"
    last = f"labs({', '.join(f'{name} = {quoted(text)}' for name, text in titles.items())})"
    return before + " +\n  ".join([first, *layers, last])


def _smooth(recipe: Recipe, writer: RWriter) -> str:
    """The model's own curve and band or, with groups, a straight line for each."""
    weights = recipe.fit.frame.weights
    mapping = f"aes(weight = {deparse(writer.number(weights))}), " if weights else ""
    if recipe.group:
        return f'geom_smooth({mapping}method = "lm", formula = y ~ x, se = FALSE)'
    formula = deparse(RWriter(recipe, x=Name("x")).formula())
    return f'geom_smooth({mapping}method = "lm", formula = {formula}{_level(recipe)})'


def _level(recipe: Recipe) -> str:
    return "" if recipe.fit.level == 0.95 else f", level = {recipe.fit.level}"
