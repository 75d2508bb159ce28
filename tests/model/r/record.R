# Records R's answers for generated models. Needs sandwich, lmtest, car and jsonlite.
#   Rscript tests/model/r/record.R tests/model/r [MODELS] [SEED]
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[1]
count <- if (length(arguments) > 1) as.integer(arguments[2]) else 200
set.seed(if (length(arguments) > 2) as.integer(arguments[3]) else 1)
options(useFancyQuotes = FALSE, width = 10000, warn = -1)
invisible(Sys.setlocale("LC_COLLATE", "C"))

sources <- list(
  mtcars = transform(mtcars[c("mpg", "disp", "hp", "wt", "qsec", "cyl", "gear")], manual = mtcars$am == 1),
  iris = iris, airquality = airquality, ToothGrowth = ToothGrowth, CO2 = CO2[-1], swiss = swiss, trees = trees,
  Puromycin = Puromycin, longley = longley, warpbreaks = warpbreaks, rock = rock, esoph = esoph[-2],
  states = data.frame(state.x77[, c(1:5, 8)], region = state.region, check.names = FALSE),
  judges = head(USJudgeRatings[1:4], 8)
)
sources$CO2$Type <- tolower(sources$CO2$Type)
for (name in names(sources)) {
  path <- file.path(folder, paste0(name, ".csv"))
  write.csv(sources[[name]], path, row.names = FALSE)
  assign(name, read.csv(path, check.names = FALSE, stringsAsFactors = TRUE))
}

pick <- function(choices, size = 1) choices[sample.int(length(choices), min(size, length(choices)))]
sometimes <- function(chance) runif(1) < chance
spelt <- function(name) deparse(as.name(name), backtick = TRUE)
fill <- function(template, ...) {
  for (key in names(list(...))) template <- gsub(paste0("@", key), list(...)[[key]], template, fixed = TRUE)
  template
}

variable <- function(data, name) {
  x <- data[[name]]
  if (!is.numeric(x)) return(spelt(name))
  forms <- if (length(unique(x)) <= 7 && nrow(data) > 10) c("@x", "factor(@x)", "as.factor(@x)") else c(
    rep("@x", 10), "log1p(@x)", "sqrt(@x)", "log(@x + 1)", "log2(@x+.5)", "log(@x + 2, base=10)", "I(@x**2)",
    "scale(@x)", "scale(@x, scale = F)", "scale(@x, FALSE)", "exp(-@x/1e5/0.01)", "abs(@x - @m)", "I(@x > @m)",
    "poly(@x, 2, raw = TRUE)", "cut(@x, 3)", "cut(@x, c(-Inf, @m, Inf), right = FALSE)", "I(1/(1 + @x))",
    "cut(@x, seq(0, 2 * @m, length.out = 5), include.lowest = T)", "pmax(@x, @m)", "I(@x %/% 3)",
    if (!anyNA(x)) c("poly(@x, 2)", "poly(@x, degree = 3)"))
  fill(pick(forms), x = spelt(name), m = signif(median(x, na.rm = TRUE), 3))
}

shapes <- c(
  "@a", "@a", "@a + @b", "@a + @b + @c", "@a * @b", "@a:@b", "@b + @a:@b", "@a:@b + @a", "@a/@b", "@a + @b %in% @a",
  "(@a + @b + @c)^2", "@a * @b * @c", "@a * @b * @c - @a:@b:@c", "(@a + @b):@c", "@a * (@b + @c)", "(@a + @b)/@c",
  "@a:@b + @b:@c", "@a * @b - @a", "@c:@a + @b + @a", "@a/(@b + @c)", ".", ". - @x", ". + @a", "1")

generate <- function() {
  name <- pick(names(sources))
  data <- get(name)
  measured <- names(Filter(function(x) is.numeric(x) && length(unique(x)) > 7, data))
  y <- pick(measured)
  others <- rep_len(pick(setdiff(names(data), y), 3), 3)
  terms <- lapply(others, variable, data = data)
  right <- fill(pick(shapes), a = terms[[1]], b = terms[[2]], c = terms[[3]], x = spelt(others[1]))
  if (right != "1") right <- fill(pick(c(rep("@r", 9), "0 + @r", "@r - 1", "-1 + @r", "0 + @r + 1")), r = right)
  left <- fill(pick(c(rep("@y", 6), "log1p(@y)", "sqrt(@y)", "I(@y * 1e6)", "I(@y/1e4)", "I(-@y * 100)")), y = spelt(y))
  z <- pick(measured)
  z <- list(z = spelt(z), m = signif(quantile(data[[z]], 0.2, na.rm = TRUE), 3))
  if (sometimes(0.06)) right <- paste(right, do.call(fill, c("+ offset(sqrt(@z))", z)))
  list(
    data = name, formula = paste(left, "~", right),
    weights = if (sometimes(0.2)) do.call(fill, c(pick(c("@z", "1/(1 + @z)", "@z * (@z > @m)")), z)),
    subset = if (sometimes(0.15)) do.call(fill, c(pick(c("@z > @m", "!(@z <= @m) & @z != 7")), z)))
}

printed <- function(x) paste0(capture.output(print(x)), "\n", collapse = "")
attempt <- function(x) tryCatch(suppressMessages(x), error = function(error) NULL)
test <- function(result) unname(c(result$statistic, result$p.value))

fit_of <- function(case, formula, nudge = 0) {
  extras <- unlist(case[c("subset", "weights")])
  extras <- if (length(extras)) paste0(", ", names(extras), " = ", extras, collapse = "") else ""
  data <- get(case$data)
  y <- all.vars(str2lang(formula))[1]
  data[[y]] <- data[[y]] * (1 + nudge)
  eval(str2lang(sprintf("lm(%s, data = %s%s)", formula, case$data, extras)), setNames(list(data), case$data))
}

# An exact tie in rounding, or an exact zero, prints as the last bits of the arithmetic fall, so it is not recorded.
if_stable <- function(result_at) {
  texts <- unique(sapply(c(0, 1e-11, -1e-11), function(nudge) printed(result_at(nudge))))
  if (length(texts) == 1) texts
}

record <- function(case) {
  fit <- fit_of(case, case$formula)
  s <- summary(fit)
  if (df.residual(fit) < 2 || s$r.squared > 1 - 1e-9 || length(coef(fit)) > 24) return(NULL)
  rows <- head(names(hatvalues(fit)), 2)
  new <- get(case$data)[rows, ]
  # R learns the breaks of cut(x, 3) anew from the rows to predict, so it cannot judge those predictions.
  can_predict <- !grepl("cut\\([^,]*, 3\\)", case$formula)
  plain <- is.null(case$weights) && is.null(fit$offset) && !anyNA(coef(fit))
  # sandwich and car work from the inverse of X'X, and lose digits where that is ill-conditioned.
  steady <- kappa(scale(model.matrix(fit)[, !is.na(coef(fit))], center = FALSE), exact = TRUE) < 1e3
  less <- paste0(case$formula, " - (", tail(labels(terms(fit)), 1), ")")
  smaller <- attempt(fit_of(case, less))
  c(case, list(
    summary = if_stable(function(nudge) summary(fit_of(case, case$formula, nudge))),
    anova = if_stable(function(nudge) anova(fit_of(case, case$formula, nudge))),
    terms = I(names(coef(fit))), estimates = I(unname(coef(fit))),
    limits = I(unname(confint(fit, level = 0.9)[, 1])), criteria = c(AIC(fit), BIC(fit)), rows = as.integer(rows) - 1,
    by_row = unname(cbind(hatvalues(fit), rstandard(fit), rstudent(fit), cooks.distance(fit))[1:2, ]),
    dfbetas = I(unname(dfbetas(fit)[1, ])),
    hc3 = if (steady && max(hatvalues(fit)) < 0.999 && all(weights(fit) > 0))
      I(unname(sqrt(diag(sandwich::vcovHC(fit))))),
    confidence = if (can_predict) attempt(unname(predict(fit, new, interval = "confidence"))),
    prediction = if (can_predict) attempt(unname(predict(fit, new, interval = "prediction", weights = 1))),
    vif = if (steady && attr(terms(fit), "intercept")) attempt(I(unname(as.matrix(car::vif(fit))[, 1]))),
    breusch_pagan = if (plain) attempt(test(lmtest::bptest(fit))),
    shapiro_wilk = test(shapiro.test(weighted.residuals(fit))),
    smaller = if (length(coef(smaller))) attempt(list(formula = less, anova = if_stable(function(nudge)
      anova(fit_of(case, less, nudge), fit_of(case, case$formula, nudge)))))))
}

lines <- character()
while (length(lines) < count) {
  answers <- attempt(record(generate()))
  if (!is.null(answers)) {
    lines <- c(lines, jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(10), null = "null", na = "null"))
  }
}
writeLines(lines, file.path(folder, "answers.jsonl"))
