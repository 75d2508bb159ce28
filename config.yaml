site:
  title: Lines through data
  description: Regression, explained on real data.

analyses:
  brains:
    dataset: headbrain
    x: Head Size(cm^3)
    y: Brain Weight(grams)
    labels: {Head Size(cm^3): head size, Brain Weight(grams): brain weight}
    units: {Brain Weight(grams): g}

  petals:
    dataset: iris
    x: Petal.Width
    y: Petal.Length
    group: Species
    labels: {Petal.Width: petal width, Petal.Length: petal length, Species: species}
    units: {Petal.Width: cm, Petal.Length: cm}

  wine:
    dataset: wine
    x: density
    y: alcohol
    units: {density: g/cm³, alcohol: "%"}

  horsepower:
    dataset: mtcars
    x: hp
    y: mpg
    row_label: model
    labels: {mpg: fuel economy, hp: engine power}
    units: {mpg: mpg, hp: hp}
    compare: [mpg ~ log(hp), mpg ~ hp + wt]

  fuel:
    dataset: mtcars
    formula: mpg ~ log(hp) + wt
    row_label: model
    labels: {mpg: fuel economy, hp: engine power, wt: weight}
    units: {mpg: mpg, hp: hp, wt: 1000 lb}
    predict: [{hp: 150, wt: 3}, {hp: 300, wt: 2}]

  geyser:
    dataset: faithful
    x: eruptions
    y: waiting
    labels: {eruptions: eruption length, waiting: waiting time}
    units: {eruptions: minutes, waiting: minutes}
    predict: [{eruptions: 2}, {eruptions: 4.5}, {eruptions: 7}]

  ozone:
    dataset: airquality
    x: Wind
    y: Ozone
    order: 100 * Month + Day
    labels: {Wind: wind speed, Ozone: ozone, 100 * Month + Day: date}
    units: {Wind: mph, Ozone: ppb}
