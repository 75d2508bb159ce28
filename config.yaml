# The example site: five posts in content/posts/, and the analyses that they draw on.
# docs/config.md lists every key.

site:
  title: Lines through data
  description: Linear regression, explained on real data.

analyses:
  # REPORTS. Each of these gets a generated page at reports/<id>/, and posts can use it too.

  # A dataset, an x and a y are all that an analysis needs. Labels and units make it read well.
  brains:
    dataset: headbrain # content/data/headbrain.csv
    x: Head Size(cm^3)
    y: Brain Weight(grams)
    labels: {Head Size(cm^3): head size, Brain Weight(grams): brain weight}
    units: {Head Size(cm^3): cm³, Brain Weight(grams): g}
    publish_data: true # these data are public, so readers may download the columns used
    tags: [assumptions, correlation]

  petals:
    dataset: iris
    x: Petal.Width
    y: Petal.Length
    group: Species # a colour and a line for each
    labels: {Petal.Width: petal width, Petal.Length: petal length, Species: species}
    units: {Petal.Width: cm, Petal.Length: cm}
    publish_data: true
    tags: [assumptions, groups]

  wine:
    dataset: wine
    x: density
    y: alcohol
    labels: {density: density, alcohol: alcohol content}
    units: {density: g/cm³, alcohol: "%"}
    publish_data: true
    tags: [least squares]

  horsepower:
    dataset: mtcars
    x: hp
    y: mpg
    row_label: model # names the points in figures
    compare: [mpg ~ log(hp), mpg ~ hp + wt]
    labels: &car-labels # "&" names this mapping, and "*" repeats it below
      mpg: fuel economy
      hp: engine power
      wt: weight
      disp: displacement
      qsec: time for a quarter mile
    units: &car-units {mpg: mpg, hp: hp, wt: 1000 lb, disp: in³, qsec: seconds}
    publish_data: true
    tags: [correlation]

  # For logs, curves and several predictors, write the model as an R formula.
  fuel:
    dataset: mtcars
    formula: mpg ~ log(hp) + wt
    row_label: model
    predict: [{hp: 150, wt: 3}, {hp: 300, wt: 2}]
    labels: *car-labels
    units: *car-units
    publish_data: true
    tags: [prediction]

  geyser:
    dataset: faithful
    x: eruptions
    y: waiting
    group: cut(eruptions, c(0, 3, 6), c("short", "long"), right = FALSE) # an expression can make the groups
    predict: [{eruptions: 2}, {eruptions: 4.5}, {eruptions: 7}] # the last is marked as an extrapolation
    labels: &geyser-labels {eruptions: eruption length, waiting: waiting time}
    units: &geyser-units {eruptions: minutes, waiting: minutes}
    publish_data: true
    tags: [prediction, groups]

  ozone:
    dataset: airquality
    x: Wind
    y: Ozone
    order: 100 * Month + Day # with the rows' order in time, independence can be checked
    labels: {Wind: wind speed, Ozone: ozone, 100 * Month + Day: date}
    units: {Wind: mph, Ozone: ppb}
    publish_data: true
    tags: [assumptions]

  # FOR POSTS ONLY. With "page: false" an analysis has no report.

  # Checking a regression
  arch:
    dataset: anscombe
    x: x2
    y: y2
    labels: {x2: x, y2: y}
    page: false

  # Reading R's summary
  women:
    dataset: women
    x: height
    y: weight
    labels: {height: height, weight: average weight}
    units: {height: in, weight: lb}
    page: false

  # Direction and strength
  log-horsepower: &cars
    dataset: mtcars
    formula: mpg ~ log(hp)
    row_label: model
    labels: *car-labels
    units: *car-units
    page: false

  displacement:
    <<: *cars # the keys of log-horsepower, except those given here
    formula: hp ~ disp

  strong-pair:
    <<: *cars
    formula: mpg ~ wt
    predict: {wt: 3}

  weak-pair:
    <<: *cars
    formula: mpg ~ qsec
    predict: {qsec: 18}

  few-cars:
    <<: *cars
    formula: mpg ~ wt
    subset: gear == 5
    predict: {wt: 3}

  # Prediction and groups
  eruptions: &eruptions
    dataset: faithful
    formula: eruptions ~ waiting
    predict: {waiting: 80}
    labels: *geyser-labels
    units: *geyser-units
    page: false

  bins:
    <<: *eruptions
    group: cut(waiting, seq(40, 100, 10), right = FALSE)

  clusters:
    <<: *eruptions
    group: cut(waiting, c(40, 68, 100), c("short", "long"), right = FALSE)

  two-averages:
    dataset: faithful
    formula: waiting ~ I(eruptions >= 3)
    page: false

  enzyme: &enzyme
    dataset: puromycin
    formula: rate ~ conc * state # a line for each state
    labels: {rate: reaction rate, conc: concentration}
    units: {rate: counts/min², conc: ppm}
    page: false

  log-enzyme:
    <<: *enzyme
    formula: rate ~ log(conc) * state
