# Records R's answer for each value that the example posts quote. From the project's root:
#   Rscript tests/posts/record.R > tests/posts/answers.json

read <- function(name) read.csv(file.path("content/data", paste0(name, ".csv")), check.names = FALSE)
named <- function(prefix, values) setNames(as.list(values), paste0(prefix, names(values)))
interval <- function(name, three) setNames(as.list(c(three, diff(three[2:3]) / 2)), paste0(name, c("", ".low", ".high", ".half_width")))

common <- function(fit) {
  table <- coef(summary(fit))
  columns <- Filter(is.numeric, model.frame(fit))
  c(
    n = nobs(fit), df_residual = fit$df.residual, sigma = sigma(fit), r_squared = summary(fit)$r.squared,
    r = sign(table[2, 1]) * sqrt(summary(fit)$r.squared), intercept = table[1, 1],
    interval("slope", c(table[2, 1], confint(fit)[2, ])), slope.std_error = table[2, 2], slope.t_value = table[2, 3],
    setNames(as.list(table[, 4]), paste0("coef.", rownames(table), ".p_value")),
    influence.cooks_distance = max(cooks.distance(fit)),
    named("min.", sapply(columns, min)), named("max.", sapply(columns, max)), named("mean.", sapply(columns, mean)),
    named("sd.", sapply(columns, sd)), named("variance.", sapply(columns, var))
  )
}
stepped <- function(fit, step) c(step = step, interval("change", step * c(coef(fit)[[2]], confint(fit)[2, ])))
predicted <- function(fit, new) {
  do.call(c, lapply(seq_len(nrow(new)), function(i) {
    name <- paste0("prediction.", i)
    c(
      interval(name, predict(fit, new, interval = "confidence")[i, ]),
      interval(paste0(name, ".single"), predict(fit, new, interval = "prediction")[i, ]),
      named(paste0(name, ".at."), new[i, , drop = FALSE])
    )
  }))
}
grouped <- function(formula, data, by) {
  fits <- lapply(split(data, by), function(part) lm(formula, part))
  do.call(c, lapply(names(fits), function(name) named(paste0("group.", name, "."), common(fits[[name]])[c("slope", "r_squared")])))
}

heads <- read("headbrain")
brains <- lm(`Brain Weight(grams)` ~ `Head Size(cm^3)`, heads)
size <- heads[["Head Size(cm^3)"]]
spreads <- sqrt(tapply(resid(brains)^2, cut(size, quantile(size, 0:3 / 3), include.lowest = TRUE), mean))
petals <- lm(Petal.Length ~ Petal.Width, iris)
ozone <- lm(Ozone ~ Wind, airquality)
wines <- read("wine")
wine <- lm(alcohol ~ density, wines)
strongest <- which.max(wines$alcohol)
horsepower <- lm(mpg ~ hp, mtcars)
pulling <- which.max(cooks.distance(horsepower))
geyser <- lm(waiting ~ eruptions, faithful)
eruptions <- lm(eruptions ~ waiting, faithful)
with_prediction <- function(fit, ...) c(common(fit), predicted(fit, data.frame(...)))

answers <- list(
  brains = c(
    common(brains), stepped(brains, 100),
    interval("slope.robust", c(coef(brains)[[2]], lmtest::coefci(brains, vcov. = sandwich::vcovHC)[2, ])),
    shapiro_wilk.p_value = shapiro.test(resid(brains))$p.value,
    breusch_pagan.p_value = lmtest::bptest(brains)$p.value[[1]],
    normality.size = mean(resid(brains)^3) / mean(resid(brains)^2)^1.5,
    equal_variance.size = max(spreads) / min(spreads)
  ),
  petals = c(common(petals), mean_miss = mean(abs(resid(petals))), grouped(formula(petals), iris, iris$Species)),
  women = common(lm(weight ~ height, women)),
  ozone = c(common(ozone), rows = nrow(airquality), left_out = length(ozone$na.action)),
  wine = c(
    common(wine), stepped(wine, 0.001), residual_variance = sigma(wine)^2,
    named("sums.", with(wines, c(
      total = sum((alcohol - mean(alcohol))^2), model = anova(wine)[1, 2], residual = deviance(wine),
      xx = sum((density - mean(density))^2), xy = sum((density - mean(density)) * (alcohol - mean(alcohol)))
    ))),
    named(paste0("row.", strongest, "."), with(wines, data.frame(
      x = density, y = alcohol, fitted = fitted(wine), total = alcohol - mean(alcohol),
      model = fitted(wine) - mean(alcohol), residual = resid(wine)
    ))[strongest, ])
  ),
  horsepower = c(
    common(horsepower), influence.row = names(pulling),
    influence.estimate_without = coef(lm(mpg ~ hp, mtcars[-pulling, ]))[[2]]
  ),
  `log-horsepower` = common(lm(mpg ~ log(hp), mtcars)),
  displacement = common(lm(hp ~ disp, mtcars)),
  `strong-pair` = with_prediction(lm(mpg ~ wt, mtcars), wt = 3),
  `weak-pair` = with_prediction(lm(mpg ~ qsec, mtcars), qsec = 18),
  `few-cars` = with_prediction(lm(mpg ~ wt, mtcars, gear == 5), wt = 3),
  geyser = c(
    with_prediction(geyser, eruptions = c(2, 4.5, 7)),
    grouped(formula(geyser), faithful, ifelse(faithful$eruptions < 3, "short", "long"))
  ),
  eruptions = with_prediction(eruptions, waiting = 80),
  bins = stepped(eruptions, 10),
  clusters = c(common(eruptions), grouped(formula(eruptions), faithful, ifelse(faithful$waiting < 68, "short", "long"))),
  `two-averages` = common(lm(waiting ~ I(eruptions >= 3), faithful)),
  enzyme = common(lm(rate ~ conc * state, Puromycin)),
  `log-enzyme` = common(lm(rate ~ log(conc) * state, Puromycin))
)

posts <- unlist(lapply(Sys.glob("content/posts/*.md"), readLines))
quoted <- unique(unlist(regmatches(posts, gregexpr('(?<=\\{\\{< value )\\S+ ("[^"]+"|\\S+)', posts, perl = TRUE))))
quoted <- sort(gsub('"', "", quoted), method = "radix")
values <- Map(function(id, name) answers[[id]][[name]], sub(" .*", "", quoted), sub("^\\S+ ", "", quoted))
writeLines(jsonlite::toJSON(setNames(values, quoted), auto_unbox = TRUE, digits = I(10), pretty = TRUE))
